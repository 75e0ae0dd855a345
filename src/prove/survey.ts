// Asks the runners which tests they collect on each side.
import { relative, sep } from "node:path";
import { decisiveLines } from "../process/diagnose";
import { quoteArguments } from "../process/quote";
import type { Version } from "./detect";
import { launch, newReportPath } from "./launch";
import type { ProofGap } from "./model";
import { runTests, withoutLocation } from "./run";
import type { Listed } from "./runners/model";
import { RUNNERS, tryReading, whyNoReport } from "./runners/read";
import type { Worktree } from "./worktree";

/** The tests that would run, by file. A file has no list if only its name is known, or if it does not load. */
export type Collection = Map<string, string[][] | undefined>;

// Only such a file can lose single tests to a change of dependencies.
const MAY_SKIP = /skip|\btodo\b|\bx(?:it|test|describe)\b/i;

/** What the suites around some test files collect, each started as the project's own scripts start it. */
export async function collect(
  worktree: Worktree,
  tests: readonly Version[],
  settingsChanged: boolean,
): Promise<Collection | ProofGap> {
  const suites = tests.flatMap((test) =>
    (test.suites ?? [{ command: test.command, selection: "" }]).map((suite) => ({ test, ...suite })),
  );
  const distinct = new Map(suites.map((it) => [JSON.stringify([it.test.folder, it.command, it.selection]), it]));
  const collection: Collection = new Map();
  for (const { test, command, selection } of distinct.values()) {
    const listed = await list(worktree, test, command, selection, settingsChanged);
    if ("reason" in listed) return listed;
    for (const { file, names } of listed) {
      const path = relative(worktree.directory, file).replaceAll(sep, "/");
      const known = collection.has(path) ? collection.get(path) : [];
      if (names)
        known?.push(withoutLocation(worktree, { tests: [{ names, status: "passed" }] }).tests[0]?.names ?? names);
      collection.set(path, names && known);
    }
  }
  const unknown = tests.filter(
    ({ path, text }) => collection.has(path) && !collection.get(path) && MAY_SKIP.test(text),
  );
  for (const [{ path }, run] of await runTests(worktree, unknown)) {
    if (!run.failure)
      collection.set(
        path,
        run.tests.flatMap(({ names, status }) => (status === "skipped" ? [] : [names])),
      );
  }
  return collection;
}

async function list(worktree: Worktree, test: Version, running: string, selection: string, thorough: boolean) {
  let found: Listed[] | ProofGap = [];
  for (const listing of RUNNERS[test.runner].listings ?? []) {
    if (listing.filesOnly && thorough) continue;
    const report = newReportPath(worktree);
    const options = quoteArguments(listing.arguments(report));
    const command = [listing.command?.(running) ?? running, options, selection].join(" ");
    const { shell, output } = await launch(worktree, test, command, report);
    const timedOut = shell.ended === "timeout";
    const listed = timedOut ? undefined : tryReading(output, () => listing.read(output, worktree.pathOf(test.folder)));
    if (listed) return listed;
    found = {
      reason: `The tests of the ${worktree.side} could not be listed: ${whyNoReport(shell, test.runner)}.`,
      output: decisiveLines(shell.tail).lines.join("\n"),
    };
    if (timedOut) break;
  }
  return found;
}

/** Whether a file's runner can say what it collects. */
export const canList = ({ runner }: Version) => RUNNERS[runner].listings !== undefined;
