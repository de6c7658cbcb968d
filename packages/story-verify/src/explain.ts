import { groupBy } from "@x/core/collections";
import { openProject } from "./project.js";
import { findCandidates, suggester } from "./scenarios/candidates.js";
import { scenarioListFindings } from "./scenarios/check.js";
import { allDeclaredTests } from "./test-source/declared-tests.js";
import { loadSettings } from "./settings.js";
import { filesOfKind, readStory } from "./story/read-story.js";
import { unresolvedFindings } from "./story/unresolved.js";
import type { StoryExplanation, StoryOptions } from "./types.js";

const MAX_SUGGESTIONS = 5;

/** What a story is read as: its scenarios with their likely tests, and its files. Runs nothing. */
export async function explainStory(options: StoryOptions): Promise<StoryExplanation> {
  options.signal?.throwIfAborted();
  const project = openProject(options.root);
  const story = await readStory(project, await loadSettings(project.root, options));
  const declared = story.scenarios.length > 0 ? allDeclaredTests(project) : [];
  const candidates = groupBy(
    findCandidates(story.scenarios, declared, {
      storyId: story.id,
      storyTests: new Set(filesOfKind(story.entries, "test")),
    }),
    ({ scenario }) => scenario,
  );
  const suggest = suggester(declared);
  return {
    story: story.file,
    id: story.id,
    scenarios: story.scenarios.map(({ title, file, line }, index) => {
      const likely = (candidates.get(index) ?? suggest(title)).slice(0, MAX_SUGGESTIONS);
      return { title, file, line, suggestions: likely.map((test) => ({ test: test.name, file: test.file })) };
    }),
    files: story.entries.map(({ listed, status, matches }) => ({
      listed,
      resolved: status === "found" ? matches : [],
      status,
    })),
    diagnostics: [
      ...story.diagnostics,
      ...unresolvedFindings(story.entries),
      ...scenarioListFindings(story),
      ...project.diagnostics,
    ],
  };
}
