import { inTimeFor } from "../change/limits";
import { type Change, type ChangedFile, type Gap, gapIn, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { Grammars } from "../syntax/parser";
import { acknowledge } from "./acknowledgements";
import { compare } from "./align/compare";
import { compareConfigs, type ConfigComparison } from "./configs/compare";
import { skippedDoctests } from "./doctests";
import type { Finding, WeakeningResult } from "./finding";
import { grouped } from "./grouping";
import { judge } from "./judge/judge";
import { languageOf } from "./languages/registry";
import { findByLinePatterns, looksLikeTests } from "./line-patterns";
import type { Read } from "./read-file";
import { TestFileReader } from "./read-files";
import { markRepeats } from "./repeats";
import { report } from "./report";
import { RepositoryFiles } from "./repository";
import { onlyCommentsChanged } from "./same-code";
import { findShortcuts, type Shortcuts, withShortcuts } from "./shortcuts/shortcuts";
import { movedTestSubmodules } from "./submodules";
import { testChangesOf } from "./test-changes";

const PRIORITIES = ["high", "medium", "low"];

/** Judges every edit to the tests: parse, resolve, align, judge, report. Keep one for as long as a change is edited. */
export class WeakeningAnalyzer {
  private readonly reader: TestFileReader;

  constructor(private readonly grammars: Grammars) {
    this.reader = new TestFileReader(grammars);
  }

  async analyze(change: Change): Promise<WeakeningResult> {
    const repository = new RepositoryFiles(change);
    const candidates = inTimeFor(change, () => change.files.filter(mayHoldTests));
    const reads = await this.reader.read(
      candidates.filter((file) => !gapIn(file)),
      repository,
    );
    const configs = await compareConfigs(change, repository, this.grammars);
    const understood = reads.flatMap(({ file, problem }) => (problem ? [] : file));
    const shortcuts = await findShortcuts(change, understood, repository, this.grammars);
    const result = inTimeFor(change, () => conclude(change, repository, candidates, reads, configs, shortcuts));
    const isIdle = result.testChanges.length === 0 && (await onlyCommentsChanged(change.files, this.grammars));
    return isIdle ? { ...result, onlyCommentsChanged: true } : result;
  }
}

function conclude(
  change: Change,
  repository: RepositoryFiles,
  candidates: ChangedFile[],
  reads: Read[],
  configs: ConfigComparison,
  shortcuts: Shortcuts,
): WeakeningResult {
  const doubtful = reads.filter((read) => read.problem !== undefined && mayHideTests(read));

  // A file that does not parse gives no findings of its own, but tests may still have moved into it.
  const comparison = compare(reads.flatMap(({ model }) => model ?? []));
  const untrusted = new Set(reads.flatMap(({ file, problem }) => (problem === undefined ? [] : [file.path])));
  const ofTests = report(
    [
      ...withShortcuts(judge(comparison, change, repository), shortcuts.verdicts, comparison.added).filter(
        ({ after, before = after }) => !untrusted.has((after ?? before)?.source.path ?? ""),
      ),
      ...findByLinePatterns(doubtful.map(({ file }) => file)),
      ...skippedDoctests(change.files),
    ],
    change.files,
  );
  const ofConfigs = report(configs.verdicts, change.files);
  const findings = [...grouped(ofTests.findings), ...ofConfigs.findings];
  const unread: Gap[] = [
    ...candidates.flatMap((file) => gapIn(file) ?? []),
    ...movedTestSubmodules(change.files),
    ...doubtful.flatMap(({ file, problem }) => (problem ? { path: file.path, ...problem } : [])),
  ];
  return {
    findings: markRepeats(acknowledge(findings, change).sort(byImportance)),
    edits: [...ofTests.edits, ...ofConfigs.edits].sort(byPlace),
    unread: [...unread, ...shortcuts.unread, ...configs.unread],
    testChanges: testChangesOf(
      comparison,
      doubtful.flatMap(({ file, model }) => (model ? [] : [file])),
    ),
    compared: { testFiles: reads.length, configFiles: configs.compared },
    wanted: repository.wanted,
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

function byImportance(a: Finding, b: Finding): number {
  return PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) || byPlace(a, b);
}

function byPlace(a: Pick<Finding, "path" | "line">, b: Pick<Finding, "path" | "line">): number {
  return Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line;
}
