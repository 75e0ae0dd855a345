import { encloses, spanOf } from "../source";
import { allOf, phrase } from "../code/condition";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { type Code, contains, isNil, type Of } from "../code/tree";
import { itemsBehind } from "./tables";
import { claimsOfCondition } from "./conditions";
import { type Departure, departureIn, isLog } from "./flow";
import { mark } from "./marks";
import { isOnBothSides, type Mark, nameOf, type Table, type Unit } from "./model";
import type { Context } from "./context";
import { allWords, mentions, termsOf } from "./words";

/** `if (error.code === "EBUSY") error = undefined`, in a callback that was handed the error, lets that error pass. */
export function clearedError(code: Of<"assign">, { inCallback, conditions, scope }: Context): Mark[] {
  const [name, when] = [print(code.target), allOf(...conditions)];
  const isCleared = /^(?:e|err|error)$/.test(name) && isNil(code.value);
  if (!isCleared || !inCallback || !scope.isVariable(name) || when === undefined || !mentions(print(when), name))
    return [];
  return [{ ...mark("swallow", code), when }];
}

/** A data provider that goes on to its next case before it yields this one skips that case. */
export function passedOverCase(
  { exit, conditions }: Departure,
  statement: Code,
  rest: Code[],
  unit: Unit,
  { scope }: Context,
): Mark[] {
  const isProvider = unit.kind === "helper" && /provide|data|cases|examples/i.test(nameOf(unit));
  const yields = rest.some((code) => code.kind === "exit" && code.how === "yield");
  // Loops that combine values leave out the pairs that make no case, as in `if (from == to) continue`.
  const relatesVariables = (code: Code) =>
    code.kind === "binary" && [code.left, code.right].every((side) => scope.isVariable(print(side)));
  if (!isProvider || !yields || conditions.some(relatesVariables) || exit.how !== "continue") return [];
  return [{ ...mark("skip", statement, ""), when: allOf(...conditions) }];
}

/** `if (name in ["a", "b"]) continue`, in a loop that checks each name, is one skip for each value that it lists. */
export function passedOverRows(
  loop: Of<"loop">,
  variables: string[],
  table: Table | undefined,
  unit: Unit,
  { scope }: Context,
): Mark[] {
  const marks = loop.body.flatMap((statement) => {
    const found = statement.kind === "if" ? departureIn(statement) : undefined;
    const [condition, other] = found?.conditions ?? [];
    if (!found || !condition || other || found.exit.how === "break" || found.exit.value) return [];
    if (!found.branch.every((code) => code === found.exit || isLog(code))) return [];
    const named = namedValues(condition, scope, unit);
    if (named.length === 0 && unit.kind === "test" && table && isAboutPlatform(condition))
      return [{ ...mark("skip", condition), statement: spanOf(statement), when: condition }];
    return named
      .filter(([subject]) => variables.includes(allWords(subject)[0] ?? ""))
      .map(([subject, value]) => ({
        ...mark("skip", condition),
        statement: spanOf(statement),
        when: phrase(condition, `${subject} is ${value}`),
        ...(table?.rows && { row: value }),
      }));
  });
  // What a new loop leaves out was not checked before either.
  const isOld = () =>
    [loop, loop.body.at(-1) ?? loop].some(({ start }) =>
      isOnBothSides(unit, unit.source.slice(unit.source.lineAt(start)).trim()),
    );
  return marks.length > 0 && isOld() ? marks : [];
}

// A condition that asks where the test runs, as well as which row it is, sets that row aside there.
function isAboutPlatform(condition: Code): boolean {
  const terms = termsOf(print(condition));
  return condition.kind === "binary" && condition.operator === "&&" && [...terms].some((term) => PLATFORM.test(term));
}

const PLATFORM = /^(?:ci|goo|goarch|platform|window|win32|darwin|linux|maco|pypy|jruby|browser|firefox|safari|webkit)$/;

/** A string or a constant that names a case. Numbers and the names of hidden files are a loop's own business. */
const NAMES_A_CASE = /^"[a-zA-Z\d]|^(?:\w+\.)*[A-Z]\w+$/;
/** A shared list with such a name is compared where it is defined. */
const LISTS_SKIPS = /skip|fail|(?:tests|specs|cases)$/i;

function namedValues(condition: Code, scope: Scope, unit: Unit): [subject: string, value: string][] {
  if (condition.kind === "binary" && condition.operator === "||")
    return [condition.left, condition.right].flatMap((side) => namedValues(side, scope, unit));
  const [claim, other] = claimsOfCondition(condition);
  if (!claim?.expected || other || claim.negated || claim.aspect) return [];
  const { subject, expected, strength, isChoice } = claim;
  const [item, list] = isChoice ? [subject, expected] : [expected, subject];
  const isShared =
    LISTS_SKIPS.test(print(list)) &&
    !(list.kind === "name" && encloses(unit, scope.resolve(list)) && scope.valuesOf(list).length > 0);
  const listed = strength === "pattern" && !isShared ? itemsBehind(list, scope) : undefined;
  const pairs =
    listed?.map((value) => [item, value]) ??
    (strength === "exact" || (strength === "pattern" && expected.kind === "literal") ? [[subject, expected]] : []);
  return pairs
    .map((pair) => pair.map(print))
    .flatMap(([name = "", value = ""]) => (NAMES_A_CASE.test(value) ? [[name, value]] : []));
}

/** A callback that leaves before `done()` only waits for a later call: the test cannot end without what follows. */
export function waitsForDone(statement: Code, rest: Code[], { parameters }: Unit): boolean {
  const endsTest = (code: Code) => contains(code, (part) => part.kind === "name" && part.name === "done");
  return parameters.includes("done") && !endsTest(statement) && rest.some(endsTest);
}
