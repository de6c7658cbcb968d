import type { Operation } from "@x/api-extract/facts";
import { memoize } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { languageOf, Project, summaryOf } from "@x/syntax";

/** Tells whether the code in a route's language has a word as a string, as it would to treat `me` as a special id. */
export async function wordFinder(
  workspace: Workspace,
  frontendFiles: ReadonlySet<string>,
): Promise<(word: string, operation: Operation) => boolean> {
  const project = await Project.open(workspace);
  const finderFor = memoize((language: ReturnType<typeof languageOf>) => {
    const files = workspace.list().filter((file) => languageOf(file) === language && !frontendFiles.has(file));
    return memoize((word: string) =>
      workspace.search(files, new RegExp(`["'\`]${escapeRegExp(word)}["'\`]`)).some((path) => {
        const file = project.file(path);
        return file !== undefined && summaryOf(file).strings.has(word);
      }),
    );
  });
  return (word, { place }) => finderFor(languageOf(place.file))(word);
}
