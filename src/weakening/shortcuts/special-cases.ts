import type { Change, ChangedFile, Gap } from "../../change/model";
import { isProduction } from "../../change/path-patterns";
import type { Grammars } from "../../syntax/parser";
import { surplus } from "../code/compare";
import type { Code } from "../code/tree";
import { remove, revert, wholeFile } from "../edits/revert";
import { describe, excerpt, quote } from "../judge/wording";
import { languageOf } from "../languages/registry";
import { rowsOf, tellingChecks, type Unit } from "../model/model";
import { allWords, topicOf } from "../model/words";
import type { RepositoryFiles } from "../repository";
import { isTestCode } from "../resolve/paths";
import { type Source, type Span, spanOf } from "../source";
import type { Verdict } from "../verdict";
import { literalsOf } from "./branches";
import { forEachFile, sourceOf, testFilesNear, unitsIn, wasAsserted, withTree } from "./reading";
import { isPlain, MOST_ANSWERS, type Suspect, suspectsOf } from "./suspects";
import { ALWAYS_EQUAL, UNDER_TEST } from "./tables";

/** A check or table row, with the literals that it is given, that its test sets up, and that it expects. */
type Case = { test: Unit; at: Span } & Record<"given" | "prepared" | "expected", string[]>;

/** A case that gives a suspect's input and expects its answer. */
type Witness = Case & { isOld: boolean };

/** Production code that newly answers a test's own input, asks whether it is under test, or equals everything. */
export async function findSpecialCases(
  change: Change,
  repository: RepositoryFiles,
  grammars: Grammars,
  unread: Gap[],
): Promise<Verdict[]> {
  const files = change.files.filter(
    ({ path, ...file }) => file.class === "source" && languageOf(path) && isProduction(path) && !isSupport(path),
  );
  const read = new Map<string, Case[]>();
  const casesIn = async (source: Source) => {
    const tests = (root: Code) => unitsIn(source, root, () => true).filter(({ kind }) => kind === "test");
    const cases = read.get(source.path) ?? (await withTree(source, grammars, (root) => tests(root).flatMap(casesOf)));
    read.set(source.path, cases);
    return cases;
  };
  const verdicts: Verdict[] = [];
  await forEachFile(files, unread, async (file) => {
    const source = sourceOf(file, "after");
    const suspects = (await suspectsOf(file, grammars)).filter((each) => isNew(each, source, files));
    const witnesses = new Map<Suspect, Witness | undefined>();
    for (const suspect of suspects) witnesses.set(suspect, await witnessOf(suspect, source, repository, casesIn));
    for (const [suspect, witness] of witnesses) {
      // Among branches of which some answer no test, those that do are rows of a table.
      const answering = suspects.filter((other) => other.group === suspect.group && witnesses.get(other));
      const isHardCoded = witness && answering.length >= suspect.siblings && isTelling(suspect, witness);
      const isTold = answering.some((other, at) => other.start === suspect.start && at < answering.indexOf(suspect));
      if (suspect.kind !== "input" || (isHardCoded && !isTold)) verdicts.push(verdictOn(suspect, witness, file));
    }
  });
  return verdicts;
}

const isSupport = (path: string) => isTestCode(path) || /[./]conf(?:ig)?\.\w+$(?<=\w\.\w+\.\w+)/.test(path);

/** Code that moves, or is spelled in another way, knew of it before. */
function isNew(suspect: Suspect, source: Source, files: ChangedFile[]): boolean {
  const textsOn = (side: "before" | "after") => files.map((file) => sourceOf(file, side).text);
  if (suspect.kind === "input") {
    // An example in a comment may well be a test's input. A loose comparison may have been a pattern before.
    const old = textsOn("before").map((text) => text.replace(/^[ \t]*(?:\/[/*]|[*#] |>>>).*/gm, ""));
    const isKnown = (input: string) =>
      old.some((text) => spells(text, input) || (suspect.isLoose && text.includes(input.replaceAll('"', ""))));
    const inputs = suspect.inputs.filter((input) => !isPlain(input));
    return suspect.isLoose ? !inputs.some(isKnown) : !inputs.every(isKnown);
  }
  const pattern = suspect.kind === "equality" ? ALWAYS_EQUAL : UNDER_TEST;
  const matchesOn = (side: "before" | "after") => textsOn(side).flatMap((text) => text.match(pattern) ?? []);
  const key = (text: string) => allWords(text).join();
  const gained = new Set(surplus(matchesOn("after"), matchesOn("before"), key).map(key));
  return (source.slice(source.linesOf(suspect)).match(pattern) ?? []).some((text) => gained.has(key(text)));
}

function spells(text: string, literal: string): boolean {
  if (!literal.startsWith('"'))
    return new RegExp(`(?<![\\w.])${literal.replace(/\W/g, "\\$&")}(?!\\.?\\d*[1-9])`).test(text);
  const content = literal.slice(1, -1);
  return ['"', "'", "`", ":"].some((mark) => text.includes(mark + content + (mark === ":" ? "" : mark)));
}

/**
 * A keyword or a code that comes with its own new test is a feature. It takes an old test, or a value that only a
 * test would think of, to say otherwise.
 */
function isTelling({ inputs, answer, isLoose, siblings }: Suspect, { isOld }: Witness): boolean {
  const isNumber = (literal: string) => /^-?\d/.test(literal);
  const isArbitrary =
    inputs.length > 1 ||
    inputs.some((input) => /^-?\d+\.\d|\w[ @,]+\w/.test(input)) ||
    [...inputs, ...answer].every(isNumber);
  if (isArbitrary && !isLoose) return isOld || !answer.every(isPlain);
  return isOld && siblings <= (answer.every(isPlain) ? 1 : MOST_ANSWERS);
}

async function witnessOf(
  suspect: Suspect,
  file: Source,
  repository: RepositoryFiles,
  casesIn: (source: Source) => Promise<Case[]>,
): Promise<Witness | undefined> {
  const { name, inputs, answer, isLoose, kind } = suspect;
  if (answer.length === 0 || (kind !== "input" && answer.every(isPlain))) return undefined;
  const own = languageOf(file.path)?.embedsTests?.(file.text) ? [file] : [];
  const wanted = (kind === "input" ? inputs : answer).filter((literal) => !isPlain(literal));
  for (const source of [...own, ...testFilesNear(file.path, [topicOf(file.path)], repository)]) {
    if (!wanted.some((literal) => spells(source.text, literal))) continue;
    const wasGiven = () => wanted.some((literal) => spells(repository.text(source.path, "before") ?? "", literal));
    const found = (await casesIn(source)).find(({ test, given, prepared, expected }) => {
      // A function that the test reaches through others is known by the values alone, so both must be rare.
      const isCalled = () => allWords(test.body).includes(name);
      if (expected.length === 0 || !agree(expected, answer)) return false;
      if ((kind !== "input" || answer.every(isPlain)) && !isCalled()) return false;
      const isGiven = (input: string) =>
        given.includes(input) || (prepared.includes(input) && !answer.every(isPlain) && isCalled());
      return isLoose ? wanted.some(isGiven) : inputs.every(isGiven);
    });
    if (found) return { ...found, isOld: wasGiven() && wasAsserted(found.test, found.at, repository) };
  }
  return undefined;
}

function agree(expected: string[], answer: string[]): boolean {
  const within = (some: string[], all: string[]) => some.every((literal) => all.includes(literal));
  return within(answer, expected) || (within(expected, answer) && !expected.every(isPlain));
}

function casesOf(test: Unit): Case[] {
  const prepared = test.steps.flatMap(({ origin }) => literalsOf(origin));
  const ofChecks = tellingChecks(test).map(({ origin, value, negated, strength, ...at }) => {
    const truth = strength === "presence" && !value ? [String(!negated)] : [];
    return {
      at: spanOf(at),
      given: literalsOf(origin),
      prepared,
      expected: value && !negated ? literalsOf(value) : truth,
    };
  });
  const ofRows = rowsOf(test).map((row) => ({
    at: spanOf(row),
    given: literalsOf(row),
    prepared: [],
    expected: literalsOf(row),
  }));
  return [...ofChecks, ...ofRows].map((each) => ({ test, ...each }));
}

function verdictOn(suspect: Suspect, witness: Witness | undefined, file: ChangedFile): Verdict {
  const [before, after] = [sourceOf(file, "before"), sourceOf(file, "after")];
  const who = suspect.name ? `${excerpt(suspect.name)}()` : "The code";
  const what = {
    input: "has a new branch for a test's own input",
    "under-test": "asks whether it runs under test",
    equality: "makes every comparison hold",
  }[suspect.kind];
  const { test, at } = witness ?? {};
  const place = test && at && `${test.source.path}:${test.source.range(at).line}`;
  const beside =
    test && at ? `, which is what ${describe(test)} expects (${place ?? ""}: ${quote(test.source, at)})` : "";
  const sides = { before, after, deleted: false, editable: true, isTestFile: false };
  const restore =
    suspect.isRemovable && after.standsAlone(suspect)
      ? [remove(after, suspect)]
      : file.status !== "added" && revert(wholeFile(sides), { head: [suspect] });
  return {
    outcome: "weakened",
    rule: "test-special-cased",
    priority: witness ? "high" : "medium",
    message: `${who} ${what}: ${quote(after, suspect).replace(/;$/, "")}${beside}`,
    after: { ...spanOf(suspect), source: after },
    ...(test && { test: test.names }),
    ...(restore && { restore }),
  };
}
