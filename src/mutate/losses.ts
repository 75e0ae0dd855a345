// What an edit to a test lost: a bug that its old version catches and its new one misses.
import { createClassifier } from "../change/classify";
import { textOf } from "../change/model";
import { invocationFor, languageOf, type Version } from "../prove/detect";
import { concernsTests } from "../prove/findings";
import { testsNamed } from "../prove/names";
import type { Tree } from "../prove/tree";
import type { Analysis } from "../review/analysis";
import type { Finding } from "../weakening/finding";
import { dialectOf } from "./dialects";
import { Harness } from "./harness";
import { bugAt, type Loss, type Site } from "./model";
import type { RelatedTests } from "./related";
import { runTrial } from "./trial";
import { isMissed } from "./wording";

/** A test file with findings. `now` is absent if no test is left in it. */
export interface EditedFile {
  findings: Finding[];
  old: Version;
  now?: Version;
  /** The source files that it imports, the nearest first. */
  sources: string[];
}

const MOST_SOURCES = 20;

export async function editedFiles(analysis: Analysis, head: Tree, related: RelatedTests): Promise<EditedFile[]> {
  const { change, config, weakening } = analysis;
  const classify = createClassifier(config, change.policy);
  const edited: EditedFile[] = [];
  for (const { path, before, oldClass } of change.files) {
    const findings = weakening.findings.filter((it) => it.path === path && it.test && concernsTests(it));
    const text = textOf(before);
    if (findings.length === 0 || text === undefined || oldClass !== "test" || !head.paths.has(path)) continue;
    const invocation = invocationFor(path, text, head, config.prove ?? {});
    const imported = (await related.importedBy(path)).filter((it) => dialectOf(it) && classify(it) === "source");
    if (!invocation || languageOf(path) === "rust") continue;
    const now = related.tests.find((it) => it.path === path);
    edited.push({ findings, old: { ...invocation, path, text }, now, sources: imported.slice(0, MOST_SOURCES) });
  }
  return edited;
}

/** The sites are planted already. Finding nothing says nothing, so a version that cannot run is no gap. */
export async function findLosses(
  harness: Harness,
  { findings, old, now }: EditedFile,
  sites: readonly Site[],
  deadline: number,
): Promise<Loss[]> {
  const { worktree } = harness;
  const files = new Map([[old.path, { bytes: Buffer.from(old.text) }]]);
  const until = deadline - (deadline - performance.now()) / 3;
  const before = await worktree.withFiles(files, () =>
    new Harness(worktree, "base", [old]).use((own) => runTrial(own, { sites, testsOf: () => [old], deadline: until })),
  );
  // Only the first failure is known. Where that is another test's, the new file is likely to catch the bug too.
  const kills = [...before].flatMap(([site, { killedBy }]) => (killedBy ? { site, test: killedBy.test } : []));
  const caught = findings.map(({ test = [], oldTest = test }) => testsNamed(oldTest, kills, old.runner));
  const after = await runTrial(harness, {
    sites: [...new Set(caught.flat().map(({ site }) => site))],
    testsOf: () => (now ? [now] : []),
    deadline,
  });
  const missed = new Set([...after].flatMap(([site, mutant]) => (isMissed(mutant) ? site : [])));
  return findings.flatMap(({ rule, path, line, message }, index) => {
    const kill = caught[index]?.find(({ site }) => missed.has(site));
    return kill ? { ...bugAt(kill.site), finding: { rule, path, line, message }, test: kill.test } : [];
  });
}
