import { inTimeFor } from "../change/limits";
import { type Change, type ChangedFile, type Gap, gapIn, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { Grammars } from "../syntax/parser";
import { acknowledge } from "./acknowledgements";
import { compareConfigs, type ConfigComparison } from "./configs/compare";
import { identify } from "./configs/files";
import { skippedDoctests } from "./doctests";
import type { Finding, WeakeningResult } from "./finding";
import { languageOf } from "./languages/registry";
import { findByLinePatterns, looksLikeTests } from "./line-patterns";
import { compare } from "./match/compare";
import { retellingIn } from "./match/new-tests";
import { Production } from "./production";
import { type FileResult, readFile } from "./read-file";
import { markRepeats } from "./repeats";
import { applyRules } from "./rules/all";
import { report } from "./report";
import { RepositoryFiles } from "./repository";
import { onlyCommentsChanged } from "./same-code";
import { movedTestSubmodules } from "./submodules";
import { testChangesOf } from "./test-changes";

const PRIORITIES = ["high", "medium", "low"];

type Read = FileResult & { file: ChangedFile };

/** Finds weakened tests. It remembers the files of its last run, so that a run after a small edit reads only one. */
export class WeakeningAnalyzer {
  private lastRun = new Map<string, Read>();

  constructor(private readonly grammars: Grammars) {}

  async analyze(change: Change): Promise<WeakeningResult> {
    const candidates = inTimeFor(change, () => change.files.filter(mayHoldTests));
    const reads = await this.read(candidates.filter((file) => !gapIn(file)));
    const repository = new RepositoryFiles(change);
    const configs = await compareConfigs(change, repository, this.grammars);
    const setups = reads.length > 0 ? change.files.filter(({ path }) => identify(path)) : [];
    const addsSetup = setups.length > 0 && (await (await import("./configs/setups")).addsSetup(setups, this.grammars));
    const concluded = inTimeFor(change, () => conclude(change, candidates, reads, { ...configs, addsSetup }));
    const result = { ...concluded, wanted: repository.wanted };
    const isIdle = result.testChanges.length === 0 && (await onlyCommentsChanged(change.files, this.grammars));
    return isIdle ? { ...result, onlyCommentsChanged: true } : result;
  }

  private async read(files: ChangedFile[]): Promise<Read[]> {
    const reads = new Map<string, Read>();
    for (const file of files) {
      const known = this.lastRun.get(file.path);
      reads.set(
        file.path,
        known && isSame(known.file, file) ? known : { file, ...(await readFile(file, this.grammars)) },
      );
    }
    this.lastRun = reads;
    return [...reads.values()];
  }
}

function conclude(
  change: Change,
  candidates: ChangedFile[],
  reads: Read[],
  configs: ConfigComparison & { addsSetup: boolean },
): WeakeningResult {
  const doubtful = reads.filter((read) => read.problem !== undefined && mayHideTests(read));
  const unmodelled = doubtful.map(({ file }) => file);

  // A file that does not parse gives no findings of its own, but tests may still have moved into it.
  const comparison = compare(reads.flatMap(({ model }) => model ?? []));
  const untrusted = new Set(reads.flatMap(({ file, problem }) => (problem === undefined ? [] : [file.path])));
  const onlyTests = new Set(comparison.files.filter((file) => file.onlyTests).map(({ sides }) => sides.after.path));
  const production = new Production(change, onlyTests);
  const retelling = retellingIn(change, comparison);
  const found = applyRules({ ...comparison, change, production, retelling, addsSetup: configs.addsSetup });

  const reported = report(configs.verdicts, change.files);
  const findings = [
    ...found.filter(({ path }) => !untrusted.has(path)),
    ...findByLinePatterns(unmodelled),
    ...skippedDoctests(change.files),
    ...reported.findings,
  ];
  const unread: Gap[] = [
    ...candidates.flatMap((file) => gapIn(file) ?? []),
    ...movedTestSubmodules(change.files),
    ...doubtful.flatMap(({ file, problem }) => (problem ? { path: file.path, ...problem } : [])),
  ];
  return {
    findings: markRepeats(acknowledge(findings, change).sort(byImportance)),
    edits: reported.edits,
    unread: [...unread, ...configs.unread],
    testChanges: testChangesOf(
      comparison,
      doubtful.flatMap(({ file, model }) => (model ? [] : [file])),
    ),
    compared: { testFiles: reads.length, configFiles: configs.compared },
  };
}

function mayHoldTests(file: ChangedFile): boolean {
  const paths = [file.path, file.oldPath ?? file.path];
  if (file.class === "test" || file.oldClass === "test") return paths.some((path) => isCode(path) || languageOf(path));
  const language =
    file.class === "source" || file.oldClass === "source" ? languageOf(file.oldPath ?? file.path) : undefined;
  if (!language?.embedsTests) return false;
  return (
    (gapIn(file) !== undefined && language.oftenEmbedsTests === true) ||
    [file.before, file.after].some((side) => language.embedsTests?.(textOf(side) ?? ""))
  );
}

// A fixture that is broken on purpose hides nothing.
function mayHideTests({ file, model }: Read): boolean {
  const isFixture = /(?:^|\/)(?:_*fixtures?_*|testdata|resources|__mocks__)\//.test(file.path);
  if (!isFixture && (!model || languageOf(file.path)?.collects(file.path) === "by-name")) return true;
  return [file.before, file.after].some((side) => looksLikeTests(textOf(side) ?? ""));
}

function isSame(a: ChangedFile, b: ChangedFile): boolean {
  const facts = ({ oldPath, status, oldClass, before, after, ...file }: ChangedFile) => [
    oldPath,
    status,
    oldClass,
    file.class,
    textOf(before),
    textOf(after),
  ];
  const others = facts(b);
  return facts(a).every((fact, position) => fact === others[position]);
}

function byImportance(a: Finding, b: Finding): number {
  const byPath = Number(a.path > b.path) - Number(a.path < b.path);
  return PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) || byPath || a.line - b.line;
}
