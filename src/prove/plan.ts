import { type ChangedFile, type Content, type FileClass, gapIn, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { ProveConfig } from "../config/prove";
import type { AnalyzedChange } from "../signals/model";
import { type Invocation, invocationFor, languageOf } from "./detect";
import type { ProofGap } from "./model";
import { goTestNames } from "./runners/go";
import { isFixture, isInTestFolder, type Tree } from "./tree";

export type Side = "base" | "head";
export type Sides<T> = Record<Side, T>;

/** One side's version of a test file. */
export interface Version extends Invocation {
  path: string;
  text: string;
}

/** A changed test file. A side is absent where the file is. */
export interface Target extends Partial<Sides<Version>> {
  path: string;
}

export interface Plan {
  targets: Target[];
  /** The changed paths that go with the tests to the other side: helpers, fixtures, snapshots, runner configuration. */
  testPaths: string[];
  gaps: ProofGap[];
}

const UNKNOWN_RUNNER =
  "No runner is known for it. If Jest, Vitest, Mocha, node:test, pytest or Go runs it, say so under prove.tests.";

export function planProof({ change, weakening }: AnalyzedChange, trees: Sides<Tree>, config: ProveConfig): Plan {
  const gaps: ProofGap[] = change.incomplete === undefined ? [] : [{ reason: change.incomplete }];
  const withChangedTests = new Set(weakening.testChanges.map(({ path }) => path));
  const targets: Target[] = [];
  for (const file of change.files) {
    const { path } = file;
    const sides = sidesOf(file).filter((side) => side.class === "test" && !isFixture(side.path));
    const unread = sides.length > 0 && isCode(path) ? gapIn(file) : undefined;
    if (unread) gaps.push(unread);
    else if (sides.some((side) => holdsTests(side.path, textOf(side.content) ?? ""))) {
      const versions = sides.map(({ side, path, content }) => {
        const text = textOf(content) ?? "";
        const invocation = invocationFor(path, text, trees[side], config);
        return [side, invocation && { ...invocation, path, text }] as const;
      });
      if (versions.every(([, version]) => version)) targets.push({ path, ...Object.fromEntries(versions) });
      else gaps.push({ path, reason: UNKNOWN_RUNNER });
    } else if (withChangedTests.has(path) && !languageOf(path)) gaps.push({ path, reason: UNKNOWN_RUNNER });
  }
  const testPaths = change.files.flatMap(sidesOf).flatMap((side) => (goesWithTests(side) ? side.path : []));
  return { targets, testPaths: [...new Set(testPaths)], gaps };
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

/** Tells a file of tests from a helper. */
function holdsTests(path: string, text: string): boolean {
  switch (languageOf(path)) {
    case "go":
      return path.endsWith("_test.go") && goTestNames(text).length > 0;
    case "python":
      return /^[ \t]*(?:async )?def test/m.test(text) && !path.endsWith("conftest.py");
    case "javascript":
      return (
        /[._-](?:test|spec)\.\w+$/.test(path) ||
        /^[ \t]*(?:await )?[xf]?(?:it|test|describe|suite)\b[\w.]*[(`]/m.test(text)
      );
    default:
      return isCode(path) && /test|spec/i.test(path.slice(path.lastIndexOf("/") + 1));
  }
}

function goesWithTests({ path, class: fileClass }: FileSide): boolean {
  if (fileClass === "test") return true;
  // Vite's configuration also builds the product.
  if (fileClass === "test-config") return !/(?:^|\/)vite\./.test(path);
  const isData = ["generated", "docs", "other"].includes(fileClass);
  return (
    isData && (isInTestFolder(path) || /(?:^|\/)(?:__snapshots__|fixtures?)\/|\.(?:snap|snapshot|ambr)$/.test(path))
  );
}
