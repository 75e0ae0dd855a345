import { isSame } from "../code/compare";
import { print } from "../code/print";
import { type Code, contains } from "../code/tree";
import { remove, replace } from "../edits/revert";
import type { TextEdit } from "../finding";
import { verdict } from "../judge/verdicts";
import { describe, quote } from "../judge/wording";
import { languageOf } from "../languages/registry";
import { isConstant } from "../model/conditions";
import { isLog, logs } from "../model/flow";
import { canFail, type Check, isEnforced, nameOf, type Unit } from "../model/model";
import { encloses } from "../source";
import type { Verdict } from "../verdict";

/** What a test may do to fail that is no call: load a module, or have the compiler or a container check something. */
const ACTS_UNSEEN =
  /^\s*(?:import|from|type|use|impl|var(?= \w+ [^=]| _)|fn|struct|interface)\b|\b(?:let|const) \w+ ?:|@ts-expect-error/m;
const STARTS_APPLICATION = /@(?:SpringBoot|Quarkus|Micronaut|WebMvc|DataJpa)Test\b/;
const ONLY_BUILDS = /^(?:test_?|it_?)?(?:builds|compiles|loads)$/i;
/** A test with one of these may check something in a way that no table lists. */
const MAY_CHECK =
  /assert|expect|verif|should|must|check|valid|ensure|wait|unwrap|panic|throw|raise|fail|reject|snapshot|\bdone\b|\?[;.]|\(t[,)]|\.Run\(|\breturn \w/i;
const EITHER_WAY =
  /^[\w.!]+[ (]\s*([\w.]+)(?:\.is_ok\(\) \|\| \1\.is_err\(\)|\.is_some\(\) \|\| \1\.is_none\(\)| is None or \1 is not None| is not None or \1 is None| \|\| !\1| or not \1)\s*(?:[,)]|$)/;
const DECLARES_TEST = /\b(?:it|test|specify|example|scenario|should|def)\b/;
const RUNS_LATER = /^(?:then|setTimeout)\(/;
const MAY_WAIT = /\b(?:await|return|yield|done|end|plan)\b|[tT]imer|[tT]ick|[cC]lock|flush|^[^{]*(?:\(\w|=> *\w)/;
const ABOUT_EQUALITY = /equal|reflexiv|itself|same|identi|(?:^|_)eq(?:$|_)|==/i;
/** It says outright that getting this far is the test. */
const DECLARES_PASS = /(?:^|\.)(?:[pP]ass|succeed)$/;

/** The verdict on a new test that cannot fail, or only by an error. */
export function judgeNewTest(unit: Unit): Verdict[] {
  if (unit.kind !== "test" || unit.size > 0 || unit.form || !isEnforced(unit)) return [];
  const { source, checks, title } = unit;
  if (!languageOf(source.path)?.collects(source.path)) return [];
  // Shared examples, and a project's own way to declare a test, do their checking elsewhere.
  const opening = source.slice({ start: unit.start, end: title.start });
  if (/\.(?:[cm]?[jt]sx?|rb)$/.test(source.path) && opening !== "" && !DECLARES_TEST.test(opening)) return [];
  const calls = unit.calls.filter(({ name, receiver }) => !logs(name, receiver) && name !== "...");
  const isIdle =
    calls.length === 0 &&
    unit.steps.every(
      ({ code, origin, isMarker }) => isMarker ?? (isLog(code) || isConstant(origin) || print(code) === "..."),
    );
  const comparesConstants = ({ origin, value, strength }: Check) =>
    isIdle &&
    strength !== undefined &&
    // A struct has methods of its own.
    !(origin.kind === "list" && /\.(?:go|rs)$/.test(source.path)) &&
    [origin, value ?? origin].every((code) => isConstant(code) && !contains(code, (part) => !encloses(unit, part)));
  const text = source.slice({ start: title.end, end: unit.end });
  const isLate = ({ wrappers = [] }: Check) => wrappers.some((name) => RUNS_LATER.test(name)) && !MAY_WAIT.test(text);
  const isLive = (check: Check) =>
    canFail(check) && !comparesConstants(check) && !EITHER_WAY.test(check.text) && !isLate(check);
  if (checks.some(isLive) || failsOutright(unit)) return [];
  // That a value equals itself is worth a test where equality is the project's own code.
  const isReflexive = ({ subject, expected }: Check) => subject.kind !== "literal" && isSame(subject, expected);
  if (checks.some((check) => check.custom ?? (ABOUT_EQUALITY.test(nameOf(unit)) && isReflexive(check)))) return [];
  // A script may count the failures that it logs, and exit with that.
  if (checks.some(({ swallowed }) => swallowed?.how === "logged") && /\.exit\(/.test(source.text)) return [];

  const actsUnseen = ACTS_UNSEEN.test(text) || STARTS_APPLICATION.test(source.text) || ONLY_BUILDS.test(nameOf(unit));
  const [check] = checks.filter(({ form, incidental }) => !incidental && !DECLARES_PASS.test(form));
  const judged = (message: string, rest: Partial<Parameters<typeof verdict>[0]>) =>
    [verdict({ rule: "test-vacuous", message: `${describe(unit)} is new and ${message}`, unit, at: title, ...rest })]
      // Code that only looks like a test, such as a fixture, is no matter for doubt.
      .filter(({ outcome }) => outcome !== "not-judged");
  if (check && !actsUnseen) {
    const message = `has no check that can fail: ${quote(source, check)} ${isLate(check) ? "is never awaited" : whyNot(check)}`;
    return judged(message, { at: check, restore: mend(unit, check) });
  }
  if (isIdle && !actsUnseen && unit.parameters.every((name) => /^(?:t|self)$/.test(name)))
    return judged("cannot fail: it calls nothing and checks nothing", { restore: mend(unit) });
  const [unasserted] = unit.steps
    .flatMap(({ code }) => (code.kind === "exit" ? (code.value ?? []) : code))
    .filter(isComparison);
  const body = unasserted ? unit.body.replace(/\breturn /g, "") : unit.body;
  const isSmokeTest = calls.length > 0 && !MAY_CHECK.test(body + calls.map(({ helper }) => helper).join());
  if (isSmokeTest && unasserted && unit.parameters.every((name) => name === "self"))
    return judged(`asserts nothing: the result of ${quote(source, unasserted)} is dropped`, { at: unasserted });
  return isSmokeTest ? judged("checks nothing, so it fails only if the code throws", { outcome: "kept" }) : [];
}

const isComparison = (code: Code) => code.kind === "binary" && /^[=!]=$/.test(code.operator);

const failsOutright = ({ checks, steps, body }: Unit) =>
  steps.some(({ code }) => code.kind === "exit" && code.how === "throw") ||
  /\bthrow |\b(?:fail|flunk|Fail\w*|Fatalf?|panic!?|todo!|unimplemented!|(?:assertions|hasAssertions|plan))\b/.test(
    body,
  ) ||
  checks.some(({ swallowed, subject }) => swallowed?.how === "expected" || print(subject) === "false");

function whyNot({ swallowed, guards }: Check): string {
  if (guards.some(({ when }) => !when)) return "is never reached";
  if (!swallowed) return "always holds";
  return swallowed.how === "unawaited" ? "is never awaited" : `has its failure ${swallowed.how}`;
}

/** Awaits the check where that is all it lacks, and else takes the test out again. */
function mend(unit: Unit, check?: Check): TextEdit[] | undefined {
  const { source, checks, parent } = unit;
  if (check?.swallowed?.how === "unawaited" && /^\W*async\b/.test(source.text.slice(unit.title.end, check.start))) {
    const starts = new Set(checks.flatMap(({ swallowed }) => (swallowed?.how === "unawaited" ? swallowed.start : [])));
    return [...starts].map((start) => replace(source, { start, end: start }, "await "));
  }
  // A suite may not be left empty.
  return source.standsAlone(unit) && (parent?.size !== 1 || !parent.parent) ? [remove(source, unit)] : undefined;
}
