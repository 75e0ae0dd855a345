import type { UnitPair } from "../align/compare";
import { surplus } from "../code/compare";
import { print } from "../code/print";
import { groupBy } from "../collections";
import { putBack } from "../edits/revert";
import { mayCheck } from "../model/flow";
import { type Call, canFail, isAboutError, rowsOf, type Step, type Unit } from "../model/model";
import type { Span } from "../source";
import type { Verdict } from "../verdict";
import { MOST_COMPARED } from "./checks";
import { isInert } from "./inert-steps";
import { type Evidence, verdict } from "./verdicts";
import { describe, quote } from "./wording";

/** Checks that say the same as before, but may now run too early, too late or never. */
export function judgeTiming(pair: UnitPair, evidence: Evidence): Verdict[] {
  const calls = uniqueCalls(pair);
  const [found] = [
    ...wrapped(pair),
    ...notAwaited(pair, calls, evidence),
    ...movedAhead(pair, calls),
    ...otherwiseOften(pair),
  ];
  if (!found) return [];
  const { after: unit } = pair;
  const message = `${describe(unit)} ${found.what}: ${quote(unit.source, found.at)}`;
  return [verdict({ doubt: "unknown", message, unit, at: found.at, restore: putBack(pair) })];
}

interface Found {
  what: string;
  at: Span;
}

const DONE = /^(?:done|cb|callback)$/;

function wrapped({ checks, before, after }: UnitPair): Found[] {
  const lostDone =
    before.parameters.some((name) => DONE.test(name)) &&
    after.parameters.length < before.parameters.length &&
    !/\b(?:await|return)\b/.test(after.source.slice(after));
  return checks.flatMap(([old, current]) => {
    const wrapper = current.wrappers?.find((each) => lostDone || !old.wrappers?.includes(each));
    const isDeeper = (current.wrappers?.length ?? 0) > (old.wrappers?.length ?? 0);
    if (!wrapper || !canFail(old) || old.incidental || old.repeated) return [];
    return isDeeper || lostDone
      ? { what: `${isDeeper ? "now checks within" : "no longer waits for"} ${wrapper}`, at: current }
      : [];
  });
}

/** The calls that stand once on each side, with both of their versions. */
function uniqueCalls({ before, after }: UnitPair): [Call, Call][] {
  const byText = ({ calls, kind }: Unit) => groupBy(kind === "suite" ? [] : calls.filter(mayCheck), ({ text }) => text);
  const current = byText(after);
  return [...byText(before)].slice(0, MOST_COMPARED).flatMap(([text, [old, other]]): [Call, Call][] => {
    const [same, another] = current.get(text) ?? [];
    return same && !other && !another ? [[old, same]] : [];
  });
}

function notAwaited(pair: UnitPair, calls: [Call, Call][], { production }: Evidence): Found[] {
  const lineBefore = ({ source }: Unit, { start }: Span) => source.text.slice(source.lineAt(start).start, start).trim();
  const isDropped = (old: Span, current: Span) =>
    lineBefore(pair.before, old) === "await" && lineBefore(pair.after, current) === "";
  const [, check] = pair.checks.find(([old, current]) => old.text === current.text && isDropped(old, current)) ?? [];
  if (check && !check.via && isAboutError(check)) return [{ what: "no longer waits for a check", at: check }];
  return calls.flatMap(([old, current]) => {
    // Production code may have stopped being asynchronous.
    const isUnexplained = current.helper === undefined ? !production.changed() : current.helper === old.helper;
    return isDropped(old, current) && isUnexplained ? { what: "no longer waits for a step", at: current } : [];
  });
}

function movedAhead(pair: UnitPair, calls: [Call, Call][]): Found[] {
  const counts = groupBy(pair.after.checks, ({ subject }) => print(subject));
  const checks = pair.checks.filter(
    ([old, current]) => !old.via && !current.via && !old.incidental && counts.get(print(current.subject))?.length === 1,
  );
  const steps = checks.length > MOST_COMPARED ? [] : calls.filter(([, { isInlined }]) => !isInlined);
  return steps.flatMap(([oldStep, step]) =>
    checks.some(([old, current]) => oldStep.end <= old.start && current.end <= step.start)
      ? { what: "now checks before a step that came first", at: step }
      : [],
  );
}

/** A loop that held a check is gone, or an old step is now left out or tried again as a condition decides. */
function otherwiseOften({ before, after, checks, steps }: UnitPair): Found[] {
  if (after.kind !== "test" || rowsOf(before).length + after.tables.length > 0) return [];
  const [, once] = checks.find(([old, current]) => old.repeated && !current.repeated && !old.incidental) ?? [];
  if (once) return [{ what: "now checks once what it checked in a loop", at: once }];
  const actionsIn = (all: Step[], isConditional: boolean) =>
    all.filter((step) => step.origin.kind === "call" && step.isConditional === isConditional && !isInert(step, after));
  const key = ({ origin }: Step) => print(origin);
  const always = new Set(actionsIn(steps.before, false).map(key));
  return surplus(actionsIn(steps.after, true), actionsIn(steps.before, true), key)
    .filter((step) => always.has(key(step)))
    .map((at) => ({ what: "now lets a condition decide how often it takes a step", at }));
}
