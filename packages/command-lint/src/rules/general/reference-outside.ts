import { posix } from "node:path";
import type { Finding, Project } from "../../model/project.js";

/** A plugin, or a skill in no plugin, is installed by copying its own folder alone. */
export function* referenceOutside({ references, texts }: Project): Iterable<Finding> {
  const reported = new Set<string>();
  for (const { from, to, start, end, bundle } of references) {
    if (!bundle || !posix.relative(bundle.folder, to).startsWith("../") || reported.has(`${from}\0${to}`)) continue;
    reported.add(`${from}\0${to}`);
    yield {
      ruleId: "reference-outside",
      file: from,
      at: start,
      target: to,
      message: `\`${texts.get(from)?.slice(start, end)}\` leaves the ${bundle.kind}, and leads nowhere once that is installed`,
      hint: `Move or link ${to} into ${bundle.folder}.`,
    };
  }
}
