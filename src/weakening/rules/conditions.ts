import { type Change, textOf } from "../../change/model";
import { memoized } from "../collections";
import { newLines } from "../gains";
import { MOST_COMPARED } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { WordIndex } from "../match/pairing";
import { titleOf } from "../match/replacements";
import { isRunningTest, type Mark, nameOf, type Unit } from "../model/model";
import { allWords, shareIn, similarity, termsOf } from "../model/words";
import type { Source } from "../source";
import type { Evidence } from "./rule";

type Reason = (condition: string, pair: UnitPair, evidence: Evidence) => string | false;

/**
 * A condition costs a test something only if it holds where the test used to run. Conditions are not evaluated, so
 * this gives the evidence in the change that it does not, in words that follow "but".
 */
export function conditionDoubt(condition: string | undefined, pair: UnitPair, evidence: Evidence): string | undefined {
  if (condition === undefined) return undefined;
  return REASONS.map((reason) => reason(condition, pair, evidence)).find((doubt) => doubt !== false);
}

const isRewritten: Reason = (_, pair) => pair.isRewritten === true && "the test was rewritten";

const picksNewCases: Reason = (condition, { before, after }) => {
  const [known, words] = [new Set(caseNames(before)), allWords(condition)];
  const isNew = caseNames(after).some((name) => !known.has(name) && words.includes(name));
  return isNew && "that may only leave out cases that are new";
};

const FROM_THE_RUNNER = /^(?:t|self|cls|ctx|context|request|pytestconfig|testInfo|browser(?:Name)?|isMobile|headless)$/;

// A test's own parameter may be a fixture that runs it several times, unless the runner gives it.
function caseNames({ parameters, parent }: Unit): string[] {
  const own = parameters.filter((name) => !FROM_THE_RUNNER.test(name));
  return [...own, ...(parent ? caseNames(parent) : [])];
}

const SYSTEMS = [/windows|win32/i, /macos|darwin|osx/i, /linux|ubuntu/i];

// A new job is for a newer version, not an older one, and none is needed to leave a feature off or set a switch.
const OLD_GROUND = /(?:[vV]ersion|VERSION)[^&|]* <=? |\bmin:|^!feature=|SKIP_/;

const isOldGround = (condition: string) => OLD_GROUND.test(condition) && !/^!\([^&|]* <=? /.test(condition);

const oldSystems = memoized(({ files }: Change) => {
  const texts = files.filter((file) => file.class === "ci").map(({ before }) => textOf(before) ?? "");
  return SYSTEMS.filter((system) => texts.some((text) => system.test(text)));
});

// What the test itself computes is the same on any machine.
const isAboutItsResult = (condition: string, { after }: UnitPair) =>
  after.checks.slice(0, MOST_COMPARED).some(({ subject }) => allWords(subject)[0] === allWords(condition)[0]);

const picksNewSetup: Reason = (condition, pair, { addsSetup, change }) =>
  addsSetup &&
  !isAboutItsResult(condition, pair) &&
  !isOldGround(condition) &&
  !oldSystems(change).some((system) => system.test(condition)) &&
  "it may hold only in a CI job that this change adds";

/** The commands that scripts gain, where none was edited into them. */
const newCommands = memoized(({ files }: Change) =>
  files
    .filter(({ path }) => /(?:^|\/)(?:package\.json|Makefile)$/.test(path))
    .flatMap(({ before, after }) => {
      const [old, current] = [textOf(before) ?? "", textOf(after) ?? ""];
      const isEdited = newLines(current, old).some((line) => RUNS_TESTS.test(line));
      return isEdited ? [] : newLines(old, current).filter((line) => RUNS_TESTS.test(line));
    }),
);
const RUNS_TESTS = /\b(?:go test|cargo test|pytest|ava|jest|mocha|vitest|tap|npm (?:run[\w-]* )?test)\b/;

const picksNewCommand: Reason = (condition, _, { change }) => {
  const switches = condition.includes("testing.Short")
    ? ["-short"]
    : (condition.match(/\b[A-Z][A-Z_]{3,}\b/g) ?? []).map((name) => `${name}=`);
  return (
    newCommands(change).some((line) => switches.some((each) => line.includes(each))) &&
    "it may hold only for a command that this change adds"
  );
};

const importsOf = memoized(({ text }: Source) => text.match(/^(?:import|from|require)\b.*/gm) ?? []);

// Without the module, the file did not even load before.
const guardsAnImport: Reason = (condition, { before, after }) => {
  const words = allWords(condition.toLowerCase().replace(/\b_*ha(?:s|ve)_/g, ""));
  const imports = (source: Source, name: string) =>
    importsOf(source).some((line) => /^\w+\W+(\w+)/.exec(line)?.[1]?.toLowerCase() === name);
  const name = words.find((word) => imports(before.source, word) && !imports(after.source, word));
  return name !== undefined && `the file could not be loaded without ${name} before`;
};

const SETS_TESTS_ASIDE = /test|slow|flak|integration|network|online|ignore|broken|disable|expensive|manual|^ci$/;

const isFeatureWork = memoized(({ files }: Change) =>
  files.some(
    ({ path, before, after }) =>
      /(?:Cargo\.toml|Makefile|\.ya?ml)$/.test(path) &&
      newLines(textOf(before) ?? "", textOf(after) ?? "").some((line) => /features|optional/i.test(line)),
  ),
);

// Where the file gates other code on a feature, or uses a module of that name, the test did not compile without it.
const needsItsFeature: Reason = (condition, { before: { source } }, { change }) => {
  const features = condition.startsWith("!")
    ? Array.from(condition.matchAll(/feature="([\w-]+)"/g), ([, it]) => it)
    : [];
  const isNeeded = (name = "") =>
    ["std", "alloc"].includes(name) ||
    (isFeatureWork(change) && !SETS_TESTS_ASIDE.test(name)) ||
    [`feature = "${name}"`, `${name}::`, `::${name}`].some((use) => source.text.includes(use));
  return features.some(isNeeded) && "it may not have compiled without that feature before";
};

const conditionsOf = (marks: Mark[]) => marks.flatMap(({ when }) => when ?? []).join(" ");

const newTestsByTitle = memoized((added: Unit[]) => new WordIndex(added.filter(isRunningTest), titleOf));

// One test for old versions and one for new ones leave no version out.
const hasCounterpart: Reason = (condition, { before }, { added }) => {
  const asksOtherwise = (when: string) =>
    when !== "" && when !== condition && shareIn(termsOf(condition), termsOf(when)) >= 0.5;
  const other = newTestsByTitle(added)
    .near(titleOf(before))
    .find((test) => asksOtherwise(conditionsOf(test.marks)) && similarity(titleOf(before), titleOf(test)) >= 0.6);
  return other !== undefined && `the new test "${nameOf(other)}" may run in the other case`;
};

const ASKS = /\b(?:if|unless|cfg)\b|skip|requires|assume/i;

const goneQuestions = memoized(({ before, after }: UnitPair) => {
  const [old, current] = [before, after].map((unit) => unit.source.slice(unit.source.linesOf(unit)));
  return newLines(current ?? "", old ?? "")
    .filter((line) => ASKS.test(line))
    .slice(0, MOST_COMPARED)
    .map(termsOf);
});

// A condition that was read as a skip is compared as one. This is for those that were not.
const wasAsked: Reason = (condition, pair) => {
  const terms = termsOf(condition);
  const isAsked = terms.size > 0 && goneQuestions(pair).some((asked) => shareIn(terms, asked) >= 0.6);
  return isAsked && conditionsOf(pair.marks.before) === "" && "a line that is gone asked much the same";
};

const REASONS = [
  isRewritten,
  wasAsked,
  picksNewCases,
  picksNewSetup,
  picksNewCommand,
  guardsAnImport,
  needsItsFeature,
  hasCounterpart,
];
