import { wordsIn } from "../settings/patterns";
import type { Link, Purpose, Run } from "./model";

const raw = String.raw;

/** Matched against the words as written, since `bin/test` is not the shell's `test`. */
export const HARMLESS = new RegExp(
  `^(?:${[
    raw`echo|printf|true|/bin/true|false|:|exit|return|break|continue|shift|trap|read|wait|test|\[|sleep|export|set|unset|pwd|which|type`,
    "ls|cat|tee|head|tail|cp|mv|rm|rimraf|del|shx|ln|mkdirp?|touch|chmod|chown|tar|unzip|zip|dirname|basename|date|uname",
    raw`comm|uniq|seq|ps|printenv|stat|du|(?!Invoke)[A-Z][a-z]+-[A-Z]\w+`,
    "find|sed|awk|tr|cut|sort|wc|jq|git|gh|curl|wget|p?kill|df|mktemp|realpath|corepack|rustup|apt|apt-get|brew|choco",
    raw`(?:pip3?|uv pip|uv|poetry|pipenv|pdm|pipx|conda|mamba|micromamba|gem|bundle|go|cargo|dotnet|playwright)(?: -\S+)*` +
      " (?:install|install-deps|uninstall|sync|update|restore|fetch|get|mod|clean|config|env|version|list|freeze|venv)",
    raw`docker(?:[ -]compose)? (?!.*\b(?:run|exec)\b)\S+|go tool cover|\S+ (?:--version|-V)$`,
    raw`action (?:checkout|cache|setup-\S+|(?:up|down)load-artifact|(?:rust-)?toolchain|rust-cache|action-setup)`,
  ].join("|")})(?: |$)`,
);

/** These can fail, but are mostly run for their output. */
export const BUILDS = new RegExp(
  raw`^(?:(?:go|cargo|dotnet|vite|next|ng|swift|npm|make|rake|just) (?:build|compile)|msbuild|grep|diff|cmp|webpack|rollup|esbuild|tsup|babel)(?: |$)|` +
    raw`^(?:mvnw?|gradlew?)(?:(?: (?:-\S+|clean|compile|assemble|jar))+$| .*(?:-DskipTests|-Dmaven\.test\.skip|(?:-x|--exclude-task) :?(?:test|check)))`,
);

const NAMED: [Purpose[], RegExp][] = [
  [["types"], /\b(?:type ?checks?|(?:check|test) (?:types|typescript|dts)|typing|mypy|pyright|tsc|phpstan|psalm)\b/],
  [
    ["lint"],
    /\b(?:\w*lint(?:er|ing|s)?|clippy|rubocop|flake8|ruff|vet|pre commit|(?:format|fmt|prettier) check|check (?:format|fmt))\b/,
  ],
  [["test", "coverage"], /\b(?:cov|cover|coverage)\b/],
  [
    ["test"],
    /\b(?:(?:run|unit|doc|py|js|browser)?tests?|specs?|e2e|jest|vitest|mocha|jasmine|qunit|rspec|phpunit|cypress|playwright|(?<!continuous )integration|acceptance|conformance|smoke|sauce(?:labs)?|browserstack)\b/,
  ],
  [["lint"], /\b(?:checks?|verify|validate|audit|fuzz|static analysis|sonar(?:cloud|qube)?|compat(?:ibility)?)\b/],
];

/** A name that starts so is a check even of a chore's subject, as in "Verify the build". */
const INSPECTS = /^(?:run )?(?:test|check|verify|validate|assert|ensure|scan|smoke) |\w (?:check|checker|scan|tests)$/;

const CHORES = new Set(
  `install setup prepare build compile generate gen codegen clean cleanup upload download publish deploy release report
  reporter reports result results summary comment badge merge combine fix update watch serve server start stop seed cache
  deps doc docs pypi env data matrix login checkout notify html bench benchmark benchmarks set toolchain version versions
  label labels labeler title changelog changes changed changeset changesets link links commit commitlint disk status secret
  secrets permissions branch tag pr cla dco info log logs print show debug wait create get init enable configure ready
  health wrapper`.split(/\s+/),
);

/** What a name says that something checks: empty for a check of no known kind, and undefined if it does not tell. */
export function roleOf(name: string): Purpose[] | undefined {
  const phrase = wordsIn(name).join(" ");
  const named = isChoreName(name) ? undefined : NAMED.find(([, pattern]) => pattern.test(phrase))?.[0];
  return named ?? (INSPECTS.test(phrase) ? [] : undefined);
}

const isChoreName = (name: string) =>
  wordsIn(name).some((word) => CHORES.has(word)) && !/^build\W+test$|\band (?:test|lint)\b/i.test(name);

export const speaksOfChecks = (text: string) => NAMED.some(([, pattern]) => pattern.test(wordsIn(text).join(" ")));

/** The name of a program that is in no table: with its task, and without a folder that says nothing about it. */
export function nameOfProgram([program = "", second = ""]: readonly string[]): { tool: string; name: string } {
  const tool = /^(?:uses|action)$/.test(program) || /^[a-z][\w:-]*$/.test(second) ? `${program} ${second}` : program;
  // The folder of `test/run.sh` tells what it does; that of `test/start-db.sh` does not.
  return { tool, name: tool.replace(/^\$\S*|^.*\/(?!(?:run|index|main|all)\b)/, "") };
}

/**
 * What a command that cannot be read is taken to do. The nearest name that tells decides: its own, then those of the
 * scripts, steps and job around it. These say what it checks only if it is all that they run. If none tells, `isChore`
 * is left open.
 */
export function guess(own: string, trail: readonly Link[]): Pick<Run, "purposes" | "isChore"> {
  const names = [{ name: own, speaksForIt: true }];
  let isAlone = true;
  for (const { job, step, isOnlyCommand } of trail.toReversed()) {
    isAlone &&= isOnlyCommand;
    if (job.runner === "ci" || job.runner === "action") names.push({ name: step.title ?? "", speaksForIt: isAlone });
    isAlone &&= job.steps.filter(({ script }) => !HARMLESS.test(script)).length <= 1;
    names.push({ name: job.name.replace(/^.*\//, ""), speaksForIt: isAlone && !own.startsWith("action ") });
  }
  for (const [index, { name, speaksForIt }] of names.entries()) {
    const purposes = roleOf(name);
    // A job that is called `build` often tests too, so its name alone makes no chore.
    const isJob = index === names.length - 1;
    if (purposes && (speaksForIt || !isJob)) return { purposes: speaksForIt ? purposes : [], isChore: false };
    if (isChoreName(name) && !isJob) return { purposes: [], isChore: true };
  }
  return { purposes: [] };
}
