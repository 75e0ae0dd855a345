import { print } from "../code/print";
import { type Code, negation, type Of } from "../code/tree";
import { spanOf } from "../source";
import type { BodyReader } from "./body";
import { claimsOfFailure } from "./conditions";
import { type Departure, holdsChecks, holdsRunningCode, isThrow, limitsAttempts, onlyLog, onlyPasses } from "./flow";
import { mark, truthOf } from "./marks";
import { nameOf, type Check, type Guard } from "./model";
import { joined, type Place, swallowing } from "./place";
import { allWords, mentions, soundsLikeAssertion } from "./words";

/** Reads an `if`: as a check where one of its branches fails, and otherwise as a condition on what it holds. */
export function readBranch(reader: BodyReader, code: Of<"if">, place: Place): void {
  const { condition, consequence, alternative } = code;
  const { language } = reader.file;
  reader.visit(condition, place);
  const failing = [consequence, alternative].findIndex((body) => body.some((each) => isFailure(reader, each, place)));
  if (failing >= 0) {
    failsIf(reader, failing === 0, code, place);
    return;
  }
  for (const [body, when] of [
    [consequence, condition],
    [alternative, negation(condition)],
  ] as const) {
    const log = onlyLog(body, place.scope, language);
    if (log) reader.assert(claimsOfFailure(when), code, swallowing(place, "logged", code, log));
  }
  const isBalanced = [alternative, consequence].every((body) =>
    reader.unit.kind === "suite" ? holdsRunningCode(body) : holdsChecks(body, place.scope, language),
  );
  reader.block(consequence, under(reader, condition, code, place, isBalanced));
  reader.block(alternative, under(reader, negation(condition), code, place, isBalanced));
}

/** `if (condition) fail()`, or the same with the failure in the other branch. */
function failsIf(reader: BodyReader, holds: boolean, code: Of<"if">, place: Place): void {
  const { condition, consequence, alternative } = code;
  const isSetUp = reader.unit.kind === "helper" && !soundsLikeAssertion(nameOf(reader.unit));
  const thrown = [...consequence, ...alternative].some(isThrow);
  const claims = claimsOfFailure(holds ? condition : negation(condition)).map((claim) => ({
    ...claim,
    thrown,
    incidental: (isSetUp && thrown) || (reader.openLoops > 0 && limitsAttempts(claim)),
  }));
  const { end } = (holds && alternative.length > 0 && consequence.at(-1)) || code;
  reader.assert(claims, { start: code.start, end }, place);
  const passing = holds ? alternative : consequence;
  if (!onlyPasses(passing, place.scope, reader.file.language)) reader.block(passing, place);
}

function under(reader: BodyReader, condition: Code, statement: Code, place: Place, isBalanced: boolean): Place {
  if (truthOf(condition)) return place;
  const when = print(condition);
  const guard = { ...spanOf(condition), statement: spanOf(statement), ...(truthOf(condition) !== false && { when }) };
  const isCase = isExpectedCase(reader, when, place);
  const isGuard = guard.when === undefined || (!isBalanced && !isCase);
  return {
    ...place,
    conditions: [...place.conditions, when],
    branch: isBalanced && !isCase ? spanOf(statement) : place.branch,
    guards: isGuard ? [...place.guards, ...partsOfGuard(guard, condition)] : place.guards,
  };
}

// One guard for each thing that must hold, so that a condition which gains a part is a further guard.
function partsOfGuard(guard: Guard, condition: Code): Guard[] {
  const parts = guard.when === undefined ? [] : requirements(condition);
  return parts.length > 1 ? parts.map((part) => ({ ...guard, when: print(part) })) : [guard];
}

function requirements(code: Code): Code[] {
  const inner = code.kind === "not" ? code.operand : code;
  if (inner.kind !== "binary" || inner.operator !== (inner === code ? "&&" : "||")) return [code];
  return [inner.left, inner.right].flatMap((side) => requirements(inner === code ? side : negation(side)));
}

/** The place of whatever follows an early exit. */
export function placeAfter(
  reader: BodyReader,
  { exit, conditions, branch }: Departure,
  statement: Code,
  place: Place,
  isAccountedFor: boolean,
): Place {
  const when = joined(conditions.map(print));
  const isExcused = (condition: string) =>
    isAccountedFor || isExpectedCase(reader, condition, place) || branch.some((code) => isFailure(reader, code, place));
  if (when !== undefined && isExcused(when)) return place;
  const guard = { ...spanOf(conditions[0] ?? exit), statement: spanOf(statement), when: when && `!${when}` };
  const isWholeTest = reader.unit.kind === "test" && !place.inCallback && exit.how === "return" && !exit.value;
  if (!isWholeTest || place.conditions.length + place.tables.length > 0 || reader.checkedSince(0)) {
    const [only, other] = conditions;
    return { ...place, guards: [...place.guards, ...(only && !other ? partsOfGuard(guard, negation(only)) : [guard])] };
  }
  reader.unit.marks.push({ ...mark("skip", statement, ""), when });
  return place;
}

// A condition on a table's row or a helper's argument picks a case; one on a checked subject narrows a type.
function isExpectedCase({ unit, openLoops }: BodyReader, condition: string, { scope }: Place): boolean {
  const isChecked = ({ subject, guards, swallowed }: Check) =>
    guards.length === 0 && !swallowed && condition.split(" || ").every((part) => mentions(part, subject));
  const isCase = unit.kind === "helper" || unit.tables.length > 0 || openLoops > 0;
  return (
    (isCase && allWords(condition).some((word) => scope.isVariable(word))) || unit.checks.slice(-3).some(isChecked)
  );
}

/** Whether a statement fails the test outright. */
export function isFailure({ unit, file: { language } }: BodyReader, code: Code, place: Place): boolean {
  if (code.kind !== "exit") return language.fails(code);
  if (code.how !== "throw") return code.value !== undefined && language.fails(code.value);
  if (language.marks(code, place.scope).length > 0) return false;
  // A throw in a callback is more often a stub's behaviour than a check.
  return (!place.inCallback && unit.kind !== "suite") || /Assert|[fF]ailure/.test(print(code));
}
