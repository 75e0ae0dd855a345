import { createClassifier } from "../change/classify";
import { type ChangedFile, type Content, type FileClass, gapIn, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { Analysis } from "../review/analysis";
import { invocationFor, languageOf, type Version } from "./detect";
import type { ProofGap } from "./model";
import { reaches, type Trigger, triggerIn } from "./triggers";
import { holdsTests, readTestCode } from "./test-files";
import { testPartOf } from "./test-parts";
import { goesWithTests, isFixture } from "./test-paths";
import { type Side, type Sides, SIDES, type Tree } from "./tree";
import { Users } from "./users";

/** A test file to run both ways. A side is absent where the file holds no tests. */
export interface Target extends Partial<Sides<Version>> {
  path: string;
  /** The file itself is the same on both sides. */
  unchanged?: boolean;
  /** The changed snapshots, fixtures and helpers that it depends on. */
  uses: string[];
}

export interface Plan {
  targets: Target[];
  /** The changed paths that go with the tests to the other side: helpers, fixtures, snapshots, runner configuration. */
  testPaths: string[];
  /** The changed paths of which only a part goes: a manifest's runner settings, a Rust file's tests. */
  mixedPaths: string[];
  /** The changes that could stop tests from being collected. */
  triggers: Trigger[];
  /** The test files that a trigger could reach. */
  surveyed: Sides<Version[]>;
  gaps: ProofGap[];
}

const UNKNOWN_RUNNER = "No runner is known for it. Name one, or a command that writes JUnit XML, under prove.tests.";

const NO_CODE: ReadonlyMap<string, string> = new Map();

type VersionOf = (side: Side, path: string, text: string) => Version | undefined;

export async function planProof(analysis: Analysis, trees: Sides<Tree>): Promise<Plan> {
  const { change, config } = analysis;
  const versionOf: VersionOf = (side, path, text) => {
    const invocation = invocationFor(path, text, trees[side], config.prove ?? {});
    return invocation && { ...invocation, path, text };
  };
  const { targets, gaps } = changedTests(analysis, versionOf);
  const travelling = change.files.flatMap((file) =>
    sidesOf(file).flatMap((side) => (goesWithTests(side.path, side.class) ? { file, ...side } : [])),
  );
  const shared = travelling.filter((side) => mayBeUsed(side, targets.has(side.file.path)));
  const supports = new Map(shared.map(({ path, file }) => [path, file]));
  const triggers = change.files.flatMap((file) => triggerIn(file, config.prove?.setup !== undefined) ?? []);
  const classify = createClassifier(config, change.policy);
  const code = supports.size + triggers.length > 0 ? await readTestCode(trees.head, classify) : NO_CODE;

  const everyPath = new Set([...trees.head.paths, ...supports.keys()]);
  const users = new Users({ ...trees.head, paths: everyPath }, supports.size > 0 ? code : NO_CODE, classify);
  const unchanged = (path: string): Target | undefined => {
    const [base, head] = SIDES.map((side) => versionOf(side, path, code.get(path) ?? ""));
    return base && head && trees.base.paths.has(path) ? { path, base, head, unchanged: true, uses: [] } : undefined;
  };
  for (const [path, file] of supports) {
    const { tests, isSetUp } = users.of({ path, before: textOf(file.before) ?? "", after: textOf(file.after) ?? "" });
    if (isSetUp) triggers.push({ path: file.path, language: languageOf(path), settings: false });
    const wanted = tests.filter((test) => !gaps.some((gap) => gap.path === test));
    const running = wanted.flatMap((test) => targets.get(test) ?? unchanged(test) ?? []);
    for (const target of running) targets.set(target.path, { ...target, uses: [...target.uses, file.path] });
    if (wanted.length > 0 && running.length === 0) gaps.push({ path: wanted[0], reason: UNKNOWN_RUNNER });
  }

  const surveyed = (side: Side, texts: ReadonlyMap<string, string>) =>
    [...texts]
      .filter(([path]) => triggers.some((trigger) => reaches(trigger, path, trees[side])))
      .flatMap(([path, text]) => (holdsTests(path, text, classify(path)) && versionOf(side, path, text)) || []);
  return {
    targets: [...targets.values()],
    testPaths: [...new Set(travelling.map(({ path }) => path))],
    mixedPaths: change.files.filter(changesTestPart).map(({ path }) => path),
    triggers,
    surveyed: {
      base: surveyed("base", triggers.length > 0 ? await readTestCode(trees.base, classify) : NO_CODE),
      head: surveyed("head", code),
    },
    gaps,
  };
}

function changedTests({ change, weakening }: Analysis, versionOf: VersionOf) {
  const gaps: ProofGap[] = change.incomplete === undefined ? [] : [{ reason: change.incomplete }];
  const targets = new Map<string, Target>();
  for (const file of change.files) {
    const { path } = file;
    const testCode = sidesOf(file).filter((side) => side.class === "test" && !isFixture(side.path));
    const unread = testCode.length > 0 && isCode(path) ? gapIn(file) : undefined;
    const holders = sidesOf(file).filter((side) => holdsTests(side.path, textOf(side.content) ?? "", side.class));
    if (unread) gaps.push(unread);
    else if (holders.length > 0 && (testCode.length > 0 || changesTestPart(file))) {
      // Computed tests may be left in a file that seems to hold none.
      const sides = testCode.length > 0 && languageOf(path) !== "go" ? testCode : holders;
      const target: Target = { path, uses: [] };
      for (const { side, path, content } of sides) target[side] = versionOf(side, path, textOf(content) ?? "");
      if (sides.every(({ side }) => target[side])) targets.set(path, target);
      else gaps.push({ path, reason: UNKNOWN_RUNNER });
    } else if (!languageOf(path) && weakening.testChanges.some((it) => it.path === path)) {
      gaps.push({ path, reason: UNKNOWN_RUNNER });
    }
  }
  return { targets, gaps };
}

interface FileSide {
  side: Side;
  path: string;
  class: FileClass;
  content: Content;
}

function sidesOf(file: ChangedFile): FileSide[] {
  const sides: FileSide[] = [
    { side: "base", path: file.oldPath ?? file.path, class: file.oldClass, content: file.before },
    { side: "head", path: file.path, class: file.class, content: file.after },
  ];
  return sides.filter(({ content }) => content.kind !== "absent" && content.kind !== "submodule");
}

function changesTestPart(file: ChangedFile): boolean {
  if (file.class !== "source" && file.class !== "manifest") return false;
  return testPartOf(file.path, textOf(file.before)) !== testPartOf(file.path, textOf(file.after));
}

/** A JavaScript test file is no helper, since importing it would run its tests twice. */
function mayBeUsed({ path, class: fileClass }: FileSide, isTarget: boolean): boolean {
  if (fileClass === "test-config" || /(?:^|\/)(?:README[^/]*|\.[^/]*)$/.test(path)) return false;
  return !isTarget || !/[._-](?:test|spec)\.[cm]?[jt]sx?$|\.rs$/.test(path);
}
