import { addTo, groupBy, memoized } from "../collections";
import { surplus } from "../code/compare";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import { type Span, spanOf } from "../source";
import type { Sides, Unit } from "./model";
import type { Outline, Reading, UnitReader } from "./units";
import { allWords } from "./words";

/** What differs between the two sides of a file. Units that are the same on both are only listed in `kept`. */
export interface FileModel {
  sides: Sides;
  before: Unit[];
  after: Unit[];
  kept: Kept[];
  /** Nothing changed outside the tests and suites. */
  onlyTests: boolean;
}

export interface Kept {
  /** On the base side. */
  parent: Unit | undefined;
  before: Span;
  after: Span;
}

interface Side {
  reader: UnitReader;
  root: Code;
}

type Both<T> = [before: T, after: T];

const both = <T, U>([before, after]: Both<T>, map: (each: T, side: 0 | 1) => U): Both<U> => [
  map(before, 0),
  map(after, 1),
];

/**
 * Opens the two sides level by level. A unit whose text, inherited state and definitions are the same on both sides
 * is set aside unread, so the cost follows the size of the edit rather than that of the file.
 */
export function modelFile(sides: Sides, trees: Both<Side>): FileModel {
  const { isTestFile } = sides;
  const model: FileModel = { sides, before: [], after: [], kept: [], onlyTests: true };
  const readers = both(trees, ({ reader }) => reader);
  const changedNames = new Set<string>();
  let level = both(trees, ({ reader, root }) => [reader.root(root, isTestFile)]);
  while (level[0].length + level[1].length > 0) {
    const readings = both(level, (outlines, side) => outlines.map((outline) => readers[side].read(outline)));
    for (const { unit } of readings[0]) model.before.push(unit);
    for (const { unit } of readings[1]) model.after.push(unit);
    if (!isTestFile && model.before.length + model.after.length === 2) {
      const [before, after] = both(readings, ([root]) => (root ? outsideTests(root) : ""));
      model.onlyTests = before === after;
    }
    compareDefinitions(readings, changedNames);
    readChangedSteps(readings);
    const nested = both(readings, (each) => each.flatMap((reading) => reading.nested));
    level = setAside(nested, changedNames, model);
  }
  return model;
}

function readChangedSteps(readings: Both<Reading[]>): void {
  const [before, after] = both(readings, (each) =>
    each.flatMap(({ unit, unreadSteps }) => unreadSteps.map((unread) => ({ ...unread, unit }))),
  );
  const textOf = ({ text }: { text: string }) => text;
  for (const { unit, step } of [...surplus(before, after, textOf), ...surplus(after, before, textOf)])
    unit.steps.push(...[step()].flat());
}

function outsideTests({ unit, nested }: Reading): string {
  const tests = nested.filter(({ isDeclared }) => isDeclared).map(({ code }) => code);
  const pieces = [...tests, { start: unit.end }].map(({ start }, at) => ({
    start: tests[at - 1]?.end ?? 0,
    end: start,
  }));
  return pieces.map((piece) => unit.source.slice(piece).replace(/\s+/g, "")).join("");
}

function compareDefinitions(readings: Both<Reading[]>, changedNames: Set<string>): void {
  const [before, after] = both(readings, definitionsIn);
  const textOf = (definitions: string[] = []) => definitions.join("\n");
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    if (textOf(before.get(name)) !== textOf(after.get(name))) changedNames.add(name.replace(/^\W+/, ""));
  }
  for (const [name, definitions] of after) {
    if (mentionsAny(textOf(definitions), changedNames)) changedNames.add(name.replace(/^\W+/, ""));
  }
}

function definitionsIn(readings: Reading[]): Map<string, string[]> {
  const definitions = new Map<string, string[]>();
  for (const { unit, scope, nested } of readings) {
    if (unit.kind !== "suite" && nested.length === 0) continue;
    const tests = new Set(nested.filter(({ declaration }) => declaration.kind === "test").map(({ code }) => code));
    for (const [name, values] of scope.own) {
      for (const value of values.filter((each) => !tests.has(each))) {
        addTo(definitions, name, unit.source.slice(value));
      }
    }
  }
  return definitions;
}

function mentionsAny(text: string, names: ReadonlySet<string>): boolean {
  return names.size > 0 && allWords(text).some((word) => names.has(word));
}

/** Moves the outlines that are the same on both sides to `kept`, and returns the rest. */
function setAside(outlines: Both<Outline[]>, changedNames: ReadonlySet<string>, model: FileModel): Both<Outline[]> {
  const sources = [model.sides.before, model.sides.after] as const;
  const inherited = ({ marks, tables }: Outline) =>
    marks.length + tables.length === 0
      ? ""
      : JSON.stringify([
          marks.map(({ kind, meaning, when = meaning, times }) => [kind, when && print(meaning ?? when), times]),
          tables.map(({ rows }) => rows?.map(print)),
        ]);
  const identity = (outline: Outline, side: 0 | 1) => inherited(outline) + sources[side].slice(outline.code);
  const pathOf = memoized(({ names }: Unit) => names.join("\n"));
  // Equal tests in two suites are told apart first; after that, a renamed suite keeps its tests.
  const passes = [({ parent }: Outline) => parent && pathOf(parent), () => undefined];

  return passes.reduce(([before, after], suiteOf): Both<Outline[]> => {
    const waiting = new Map(
      Array.from(groupBy(after.toReversed(), suiteOf), ([suite, all]) => [
        suite,
        groupBy(all, (each) => identity(each, 1)),
      ]),
    );
    const taken = new Set<Outline>();
    const rest = before.filter((outline) => {
      const twins = waiting.get(suiteOf(outline))?.get(identity(outline, 0));
      const twin = twins && !mentionsAny(sources[0].slice(outline.code), changedNames) ? twins.pop() : undefined;
      if (!twin) return true;
      taken.add(twin);
      model.kept.push({ parent: outline.parent, before: spanOf(outline.code), after: spanOf(twin.code) });
      return false;
    });
    return [rest, after.filter((outline) => !taken.has(outline))];
  }, outlines);
}
