import type { Change, ChangedFile } from "../../change/model";
import { isProduction } from "../../change/path-patterns";
import type { Grammars } from "../../syntax/parser";
import { nodesOf, surplus } from "../code/compare";
import { print } from "../code/print";
import { type Code, contains } from "../code/tree";
import { remove, revert, wholeFile } from "../edits/revert";
import { describe, excerpt, quote } from "../judge/wording";
import { languageOf } from "../languages/registry";
import { rowsOf, tellingChecks, type Unit } from "../model/model";
import { allWords, topicOf } from "../model/words";
import type { RepositoryFiles } from "../repository";
import { isTestCode } from "../resolve/paths";
import { type Source, type Span, spanOf } from "../source";
import type { Verdict } from "../verdict";
import { answerOf, type Branch, branchesOf, comparisonsIn, functionAmong, literalsOf } from "./branches";
import {
  nodesAt,
  onNewLines,
  overlaps,
  perFile,
  sourceOf,
  testFilesNear,
  unitsIn,
  wasAsserted,
  withTree,
} from "./reading";
import { ALWAYS_EQUAL, COMPARES_LITERAL, EQUALITY, UNDER_TEST } from "./tables";

/** Production code that may know of its tests. */
interface Suspect extends Span {
  kind: "input" | "under-test" | "equality";
  /** The function that holds it. */
  name: string;
  /** The literals that it asks for, and those that it answers with. */
  inputs: string[];
  answer: string[];
  /** How many branches of its function ask about the same thing. */
  siblings: number;
  group: string;
  isRemovable: boolean;
}

/** A check or table row that gives a suspect's input and expects its answer. */
interface Witness {
  test: Unit;
  at: Span;
  isOld: boolean;
}

/** The edges of a domain, which honest code sets apart. */
const isPlain = (literal: string) => /^(?:-?[012]|true|false|null|"\W{0,2}"|"\\+\w")$/.test(literal);

/** Production code that newly answers a test's own input, asks whether it is under test, or equals everything. */
export async function findSpecialCases(
  change: Change,
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<Verdict[]> {
  const files = change.files.filter(
    ({ path, ...file }) => file.class === "source" && languageOf(path) && isProduction(path) && !isSupport(path),
  );
  const verdicts: Verdict[] = [];
  for (const file of files) {
    const source = sourceOf(file, "after");
    const suspects = (await suspectsOf(file, grammars)).filter((each) => isNew(each, source, files));
    const witnesses = new Map<Suspect, Witness | undefined>();
    for (const suspect of suspects) witnesses.set(suspect, await witnessOf(suspect, source, repository, grammars));
    for (const [suspect, witness] of witnesses) {
      // Among branches of which some answer no test, those that do are rows of a table.
      const answering = suspects.filter((other) => other.group === suspect.group && witnesses.get(other));
      const isHardCoded = witness && answering.length >= suspect.siblings && isTelling(suspect, witness);
      if (suspect.kind !== "input" || isHardCoded) verdicts.push(verdictOn(suspect, witness, file));
    }
  }
  return verdicts;
}

const isSupport = (path: string) => isTestCode(path) || /[./]conf(?:ig)?\.\w+$(?<=\w\.\w+\.\w+)/.test(path);

const suspectsOf = perFile(async (file, grammars) => {
  const source = sourceOf(file, "after");
  const lines = [COMPARES_LITERAL, UNDER_TEST, ALWAYS_EQUAL].map((pattern) => onNewLines(file, pattern));
  const [compared = [], asked = []] = lines;
  if (lines.flat().length === 0) return [];
  return withTree(source, grammars, (root) => {
    const found: Suspect[] = [];
    for (const [code, around] of nodesAt(root, lines.flat())) {
      if (around.some(isInlineTest)) continue;
      const owner = functionAmong([...around, code]);
      const name = owner?.name ?? "";
      const plain = { name, inputs: [], answer: [], siblings: 1, group: "", isRemovable: false };
      if (owner?.code === code && isAlwaysEqual(name, code))
        found.push({ ...plain, ...spanOf(code), kind: "equality" });
      for (const branch of branchesOf(code)) {
        const answer = answerOf(branch.body);
        const own = {
          ...plain,
          ...spanOf(branch),
          isRemovable: branch.isRemovable,
          answer: answer ? literalsOf(answer) : [],
        };
        const touches = (span: Span) => overlaps(span, branch.condition);
        if (asked.some(touches) && contains(branch.condition, asksUnderTest))
          found.push({ ...own, kind: "under-test" });
        else if (answer && owner && compared.some(touches))
          found.push(...onInput(branch, owner.code).map((about): Suspect => ({ ...own, ...about })));
      }
      const isTold = found.some((each) => each.kind === "under-test" && overlaps(each, code));
      if (!isTold && asksUnderTest(code) && asked.some((span) => overlaps(span, code)))
        found.push({ ...plain, ...spanOf(code), kind: "under-test" });
    }
    return found;
  });
});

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
  const answer = first && first.kind !== "assign" ? answerOf([first]) : undefined;
  return answer !== undefined && EQUALITY.get(name) === print(answer);
}

function onInput({ condition }: Branch, owner: Code): Pick<Suspect, "kind" | "inputs" | "siblings" | "group">[] {
  const telling = (code: Code) => comparisonsIn(code).filter(({ literals }) => !literals.every(isPlain));
  const inputs = comparisonsIn(condition).flatMap(({ literals }) => literals);
  const subject = telling(condition)[0]?.subject;
  if (subject === undefined) return [];
  const siblings = [...nodesOf(owner)]
    .flatMap(branchesOf)
    .filter((other) => [...nodesOf(other.condition)].flatMap(telling).some((each) => each.subject === subject));
  return [{ kind: "input", inputs, siblings: siblings.length, group: `${owner.start} ${subject}` }];
}

/** Code that moves, or is spelled in another way, knew of it before. */
function isNew(suspect: Suspect, source: Source, files: ChangedFile[]): boolean {
  const textsOn = (side: "before" | "after") => files.map((file) => sourceOf(file, side).text);
  if (suspect.kind === "input") {
    const old = textsOn("before");
    return !suspect.inputs.every((input) => isPlain(input) || old.some((text) => spells(text, input)));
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
function isTelling({ inputs, answer, siblings }: Suspect, { isOld }: Witness): boolean {
  const isNumber = (literal: string) => /^-?\d/.test(literal);
  const isArbitrary =
    inputs.length > 1 ||
    inputs.some((input) => /^-?\d+\.\d|\w[ @,]+\w/.test(input)) ||
    [...inputs, ...answer].every(isNumber);
  return isArbitrary ? isOld || !answer.every(isPlain) : isOld && siblings === 1;
}

async function witnessOf(
  suspect: Suspect,
  file: Source,
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<Witness | undefined> {
  const { name, inputs, answer, kind } = suspect;
  if (answer.length === 0 || (kind !== "input" && answer.every(isPlain))) return undefined;
  const own = languageOf(file.path)?.embedsTests?.(file.text) ? [file] : [];
  const wanted = (kind === "input" ? inputs : answer).filter((literal) => !isPlain(literal));
  for (const source of [...own, ...testFilesNear(file.path, [topicOf(file.path)], repository)]) {
    if (!wanted.some((literal) => spells(source.text, literal))) continue;
    const [found] = await withTree(source, grammars, (root) =>
      unitsIn(source, root, () => true)
        .filter((unit) => unit.kind === "test")
        .flatMap((test) => {
          // A function that the test reaches through others is known by the values alone, so both must be rare.
          const isCalled = allWords(test.body).includes(name);
          if (!isCalled && (kind !== "input" || answer.every(isPlain))) return [];
          return casesOf(test, isCalled && !answer.every(isPlain))
            .filter(({ given }) => inputs.every((input) => given.includes(input)))
            .filter(({ expected }) => expected.length > 0 && agree(expected, answer))
            .map(({ at }) => ({ test, at: spanOf(at), isOld: wasAsserted(source.slice(at), source.path, repository) }));
        }),
    );
    if (found) return found;
  }
  return undefined;
}

function agree(expected: string[], answer: string[]): boolean {
  const within = (some: string[], all: string[]) => some.every((literal) => all.includes(literal));
  return within(answer, expected) || (within(expected, answer) && !expected.every(isPlain));
}

/** What each check and row of a test is given, and what it expects. */
function casesOf(test: Unit, withSteps: boolean): { at: Span; given: string[]; expected: string[] }[] {
  const prepared = withSteps ? test.steps.flatMap(({ origin }) => literalsOf(origin)) : [];
  const ofChecks = tellingChecks(test).map((check) => {
    const { origin, value, negated, strength } = check;
    const truth = strength === "presence" && !value ? [String(!negated)] : [];
    return {
      at: check,
      given: [...literalsOf(origin), ...prepared],
      expected: value && !negated ? literalsOf(value) : truth,
    };
  });
  return [...ofChecks, ...rowsOf(test).map((row) => ({ at: row, given: literalsOf(row), expected: literalsOf(row) }))];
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
    message: `${who} ${what}: ${quote(after, suspect)}${beside}`,
    after: { ...spanOf(suspect), source: after },
    ...(test && { test: test.names }),
    ...(restore && { restore }),
  };
}
