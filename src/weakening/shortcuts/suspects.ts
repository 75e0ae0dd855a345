import type { ChangedFile } from "../../change/model";
import { nodesOf } from "../code/compare";
import { expand } from "../code/expand";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { type Code, contains, partsOf } from "../code/tree";
import { type Span, spanOf } from "../source";
import {
  type Branch,
  branchesOf,
  comparisonsIn,
  functionAmong,
  isFixed,
  literalsOf,
  resultOf,
  scopeWithin,
} from "./branches";
import { nodesAt, onNewLines, overlaps, perFile, sourceOf, withTree } from "./reading";
import { ALWAYS_EQUAL, COMPARES_LITERAL, EQUALITY, NAMES_LITERAL, UNDER_TEST } from "./tables";

/** Production code that may know of its tests. */
export interface Suspect extends Span {
  kind: "input" | "under-test" | "equality";
  /** The function that holds it. */
  name: string;
  /** The literals that it asks for, and those that it answers with. */
  inputs: string[];
  answer: string[];
  /** Only an old test can show that it is meant for a test. */
  isLoose: boolean;
  /** How many branches of its function ask about the same thing. */
  siblings: number;
  group: string;
  isRemovable: boolean;
}

/** The edges of a domain, which honest code sets apart. */
export const isPlain = (literal: string) => /^(?:-?[012]|true|false|null|"\W{0,3}"|"\\+\w")$/.test(literal);

/** More answers than these are a table, whatever the tests ask. */
export const MOST_ANSWERS = 3;

export const suspectsOf = perFile(async (file, grammars) => {
  const [asked, named] = [onNewLines(file, UNDER_TEST), usesOfNewConstants(file)];
  const compared = [...onNewLines(file, COMPARES_LITERAL), ...named];
  const lines = [...asked, ...compared, ...onNewLines(file, ALWAYS_EQUAL)];
  if (lines.length === 0) return [];
  return withTree(sourceOf(file, "after"), grammars, (root) => {
    const found: Suspect[] = [];
    const isOn = (spans: Span[], place: Span) => spans.some((span) => overlaps(span, place));
    const isTold = (place: Span) => found.some((each) => each.kind === "under-test" && overlaps(each, place));
    for (const [code, around] of nodesAt(root, lines)) {
      if (around.some(isInlineTest)) continue;
      const owner = functionAmong([...around, code]);
      const name = owner?.name ?? "";
      const plain = { name, inputs: [], answer: [], isLoose: false, siblings: 1, group: "", isRemovable: false };
      const add = (kind: Suspect["kind"], place: Span, more?: Partial<Suspect>) =>
        found.push({ ...plain, ...spanOf(place), kind, ...more });
      if (owner?.code === code && isAlwaysEqual(name, code)) add("equality", code);
      for (const branch of branchesOf(code).filter((each) => isOn(lines, each))) {
        const [{ condition, isRemovable }, scope] = [branch, scopeWithin([...around, code])];
        const value = resultOf(branch.body);
        const answer = value && isFixed(expand(value, scope)) ? literalsOf(expand(value, scope)) : [];
        const about = owner && answer.length > 0 ? onInput(condition, owner.code, scope) : undefined;
        const asks = isOn(asked, condition) && contains(condition, asksUnderTest);
        if (asks ? !isTold(condition) : about)
          add(asks ? "under-test" : "input", branch, { ...(!asks && about), answer, isRemovable });
      }
      if (isOn(named, code)) for (const row of rowsLookedUp(code, around)) add("input", code, row);
      if (isOn(asked, code) && !isTold(code) && asksUnderTest(code)) add("under-test", code);
    }
    return found;
  });
});

function usesOfNewConstants(file: ChangedFile): Span[] {
  const source = sourceOf(file, "after");
  const names = onNewLines(file, NAMES_LITERAL).map((span) => /\w+/.exec(source.slice(span))?.[0]);
  const name = `\\b(?:${[...new Set(names)].join("|")})\\b`;
  const use = `\\b(?:if|elif|elsif|case|when)\\b.{1,100}${name}|return [\\w:.(]{0,20}${name}|${name}(?:\\[|\\.(?:[gG]et|fetch))`;
  return names.length > 0 ? onNewLines(file, new RegExp(use, "g")) : [];
}

const isInlineTest = (code: Code) =>
  (code.kind === "function" || code.kind === "class") &&
  code.markers.some((marker) => /^(?:\w*(?:[tT]est|Fact|Theory)\b|cfg\(test\))/.test(print(marker)));

// A string or a function that only mentions the question does not ask it.
function asksUnderTest(code: Code): boolean {
  const isAsking = code.kind === "member" || code.kind === "call" || code.kind === "binary" || code.kind === "name";
  if (!isAsking || code.end - code.start > 200) return false;
  const asks = (part: Code) => print(part).search(UNDER_TEST) >= 0;
  return (
    asks(code) &&
    !contains(code, (part) => part !== code && asks(part) && (part.kind !== "literal" || /\s/.test(part.value)))
  );
}

function isAlwaysEqual(name: string, code: Code): boolean {
  const [first] = code.kind === "function" && code.parameters.length > 0 ? code.body() : [];
  const answer = first && first.kind !== "assign" ? resultOf([first]) : undefined;
  return answer !== undefined && EQUALITY.get(name) === print(answer);
}

/** For each branch of a function, what it holds against fixed values. */
const subjectsIn = new WeakMap<Code, string[][]>();
const telling = (code: Code) => comparisonsIn(code).filter(({ literals }) => !literals.every(isPlain));

function onInput(condition: Code, owner: Code, scope: Scope): Partial<Suspect> | undefined {
  const asked = expand(condition, scope);
  const subject = telling(asked)[0]?.subject;
  const inputs = comparisonsIn(asked).flatMap(({ literals }) => literals);
  // Honest code names its constants, so they are given the same benefit of the doubt.
  const isLoose = telling(asked).some((each) => each.isLoose) || telling(condition).length === 0;
  if (subject === undefined || (isLoose && inputs.length > MOST_ANSWERS)) return undefined;
  const subjectsOf = (other: Branch) =>
    [...nodesOf(expand(other.condition, scope))].flatMap(telling).map((it) => it.subject);
  const all = subjectsIn.get(owner) ?? [...nodesOf(owner)].flatMap(branchesOf).map(subjectsOf);
  subjectsIn.set(owner, all);
  return {
    inputs,
    isLoose,
    siblings: all.filter((it) => it.includes(subject)).length,
    group: `${owner.start} ${subject}`,
  };
}

/** A look into a table of very few rows is a branch for each of them. */
function rowsLookedUp(code: Code, around: Code[]): Partial<Suspect>[] {
  const table = code.kind === "member" && /^(?:[gG]et|fetch|\[\D)/.test(code.name) && code.object;
  const value = table && expand(table, scopeWithin(around));
  const keyOf = (key: string) => (/^-?[\d.]+$/.test(key) ? key : `"${key}"`);
  const cellsOf = (part: Code): string[] => {
    if (part.kind === "pair") return [keyOf(part.key), ...literalsOf(part)];
    return part.kind === "literal" ? [print(part)] : partsOf(part).flatMap(cellsOf);
  };
  const cells = value && isFixed(value) ? cellsOf(value) : [];
  const row = (at: number) => ({ inputs: cells.slice(at, at + 1), answer: cells.slice(at + 1, at + 2) });
  const about = { isLoose: true, siblings: cells.length / 2, group: String(code.start) };
  return about.siblings > MOST_ANSWERS ? [] : cells.flatMap((_, at) => (at % 2 === 0 ? { ...about, ...row(at) } : []));
}
