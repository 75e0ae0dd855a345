import { wordsIn } from "../settings/patterns";
import type { Call } from "./calls";
import type { Purpose, Run, Step } from "./model";
import { isCheckerName } from "./programs";

/** What a command is taken to do, from names alone. */
export type Guess = Pick<Run, "tool" | "purposes" | "nature">;

const RUNNERS = /\b(?:jest|vitest|mocha|jasmine|qunit|rspec|phpunit|cypress|playwright)\b/;
const TESTS = new RegExp(String.raw`\b(?:(?:run|unit|doc|py|js)?tests?|specs?|e2e)\b|${RUNNERS.source}`);
const SUITES = /\b(?:(?<!continuous )integration|acceptance|conformance|smoke|sauce(?:labs)?|browserstack)\b/;
const COVERAGE = /\b(?:cov|cover|coverage)\b/;

const NAMED: [Purpose, RegExp][] = [
  ["test", new RegExp(`${TESTS.source}|${SUITES.source}|${COVERAGE.source}`)],
  ["coverage", COVERAGE],
  ["types", /\b(?:type ?checks?|(?:check|test) (?:types|typescript|dts)|typing|mypy|pyright|tsc|phpstan|psalm)\b/],
  [
    "lint",
    /\b(?:\w*lint(?:er|ing|s)?|clippy|rubocop|flake8|ruff|black|vet|pre commit|(?:format|fmt|prettier) check|check (?:format|fmt))\b/,
  ],
];

const CHORES = new Set(
  `install setup prepare build compile generate gen codegen clean cleanup upload download publish deploy release report reporter
  reports result results summary comment badge merge combine fix update watch serve server start stop seed cache deps doc
  docs pypi env data matrix login checkout notify html codecov coveralls bench benchmark benchmarks set
  toolchain`.split(/\s+/),
);

export const UTILITIES = new Set(
  `echo printf true false : exit test ls cat cp mv rm rimraf del shx mkdir mkdirp touch chmod find grep sed awk tee sleep
  export which git curl wget tar pip pip3 uv poetry apt apt-get brew gem bundle go cargo rustup dotnet mvn mvnw gradle
  gradlew docker docker-compose node python python3 cd pushd popd pwd source . [ set unset ln sudo unzip npm yarn pnpm corepack`.split(
    /\s+/,
  ),
);

const RUNS_ANYTHING = /^(?:docker(?:[ -]compose)?|go|cargo|dotnet) (?:run|exec)\b/;
const OTHER_RUNNERS = /^(?:gulp|grunt|task|mage|invoke|poe|cake|hereby|xtask|cargo-make|moon|rush|vp|nr)$/;
const OWN_SCRIPT = /\.(?:sh|bash|ps1|bat|py|[cm]?[jt]s|rb|php)$|^[\w.][\w.-]*\//;

export const saysTests = (name: string) => TESTS.test(wordsIn(name).join(" "));

const STYLE =
  /\b(?:\w*lint(?:er|ing)?|prettier|format(?:ter|ting)?|\w*fmt|c?spell(?:check)?|codespell|typos|type ?check)\b/;
const ERRAND = /\b(?:docs?|typedoc|jsdoc|sphinx|changelog|publish|deploy|notify|slack|login|labeler)\b/;

/** Whether the names of a command and of the scripts that lead to it say that it does other work than this. */
export function isNamedForOtherWork({ tool, trail }: Run, purpose: Purpose): boolean {
  const scripts = trail.flatMap(({ job }) => (job.runner === "ci" ? [] : job.name)).slice(-1);
  const command = /^\S+(?: [a-z]\S*){0,2}/.exec(tool)?.[0] ?? "";
  const phrase = wordsIn([command, ...scripts].join(" ")).join(" ");
  if (purpose === "lint" || purpose === "types")
    return ERRAND.test(phrase) && !STYLE.test(phrase) && !/check|test/.test(phrase);
  return (STYLE.test(phrase) || ERRAND.test(phrase)) && !TESTS.test(phrase) && !/cov/.test(phrase);
}

/** What a name says that something does. Undefined for a mere chore; empty if the name does not tell. */
function purposesByName(name: string): Purpose[] | undefined {
  const words = wordsIn(name);
  const phrase = words.join(" ");
  const purposes = NAMED.filter(([, pattern]) => pattern.test(phrase)).map(([purpose]) => purpose);
  const namesChore = words.some((word) => CHORES.has(word)) && !/^build test$|\band (?:test|lint)\b/.test(phrase);
  if (namesChore) return undefined;
  return purposes.some((purpose) => purpose === "lint" || purpose === "types") ? purposes.slice(-1) : purposes;
}

/** Whether a name says that something is a check, or that it is a chore. */
export const tellsPurpose = (name: string) => purposesByName(name)?.length !== 0;

/** A step's title speaks for a command only if the step has no other. */
function guessByName(tool: string, name: string, step: Step, isAlone: boolean): Guess | undefined {
  const byName = step.implied ? [] : purposesByName(name);
  if (!byName) return undefined;
  const purposes = byName.length === 0 && isAlone ? purposesByName(step.title ?? "") : byName;
  return { tool, purposes: purposes ?? [], nature: purposes ? "unread" : "incidental" };
}

const CHORE =
  /^(?:git|curl|wget|sed|grep|find|kill|pkill|source|sudo|env|gh|action github-script)\b|codecov|coveralls|cypress verify/;

/** Whether a command only fetches, sends or tidies, whatever its step is called. */
export const isChore = ({ trail }: Run) => CHORE.test(trail.at(-1)?.text ?? "");

/** A command without its flags and paths. */
export const programIn = (command: string) => /^\S+(?: [a-z][\w:-]*){0,2}/.exec(command)?.[0] ?? "";

const VERIFIES = /\b(?:checks?|verify|validate|audit|fuzz|static analysis|sonar(?:cloud|qube)?|compat(?:ibility)?)\b/;
const NOT_THE_CODE =
  /\b(?:out|versions?|labels?|title|change\w*|links?|commit\w*|disk|status|secrets?|permissions?|branch|tags?|pr|cla|dco|if|for|all|required|info|logs?|print|show|debug|wait|create|get|init|enable|configure|ready|health|wrapper)\b/;

/** What kind of check a name stands for, by a wider vocabulary than is safe in a change that does other things. */
export function checkNamed(name: string): Purpose | undefined {
  const [purposes, phrase] = [purposesByName(name), wordsIn(name).join(" ")];
  if (!purposes || NOT_THE_CODE.test(phrase.replace(/\ball (?=tests)/, ""))) return undefined;
  return purposes[0] ?? (VERIFIES.test(phrase) ? "lint" : undefined);
}

/** For a script or target whose definition is not at hand. */
export function guessCall({ runner, name }: Call, step: Step, isAlone: boolean): Guess | undefined {
  const isInterpreter = (runner === "tox" || runner === "nox") && /^(?:$|py|\$)/.test(name);
  const runsTests = isInterpreter || (runner === "rake" && name === "");
  return guessByName(`${runner} ${name}`.trim(), runsTests ? "test" : name, step, isAlone);
}

/** For a program that is in no table. */
export function guessProgram(words: readonly string[], step: Step, isAlone: boolean): Guess | undefined {
  const [program = "", second = "", third = ""] = words;
  if (program === "uses") return guessByName(second, second, step, isAlone);
  if (OTHER_RUNNERS.test(program)) return guessByName(`${program} ${second}`, `${second} ${third}`, step, isAlone);
  if (program.startsWith("$"))
    return guessByName(`${program} ${second}`, second.startsWith("-") ? "" : second, step, isAlone);
  if (OWN_SCRIPT.test(program)) {
    const tool = /^[a-z][\w:-]*$/.test(second) ? `${program} ${second}` : program;
    // The folder of `test/run.sh` tells what it does; that of `test/start-db.sh` does not.
    return guessByName(tool, tool.replace(/^.*\/(?!(?:run|index|main|all)\b)/, ""), step, isAlone);
  }
  const isFamiliar = UTILITIES.has(program) || isCheckerName(program);
  if (isFamiliar && !RUNS_ANYTHING.test(words.join(" "))) return undefined;
  if (/^test(?::\S+)?$/.test(second) && program !== "action")
    return { tool: `${program} ${second}`, purposes: ["test"], nature: "unread" };
  // It may be the tool that a script called `test` or `lint` now uses, but its loss says nothing.
  const purposes = purposesByName(step.title ?? "");
  if (!purposes || (purposes.length === 0 && !purposesByName(`${program} ${second}`))) return undefined;
  if (
    purposes.includes("test") &&
    (RUNNERS.test(program) || /[-.]\w{0,4}(?<!la)tests?$/.test(program)) &&
    purposesByName(`${program} ${second}`)
  )
    return { tool: program, purposes: ["test"], nature: "unread" };
  return { tool: program === "action" ? second : program, purposes, nature: "incidental" };
}
