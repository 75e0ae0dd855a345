import { type Data, get, itemsOf, select } from "../data/tree";
import { linesOf, narrow, type Place, textAt } from "../place";
import type { Job } from "../steps/model";
import { settingsInArguments, wordsOf } from "./arguments";
import type { Profile, Setting } from "./model";

/** The variables from which a runner takes more flags. */
const VARIABLES = new Map([
  ["PYTEST_ADDOPTS", "pytest"],
  ["SPEC_OPTS", "rspec"],
  ["GOFLAGS", "go test"],
  ["MAVEN_ARGS", "mvn"],
  ["MAVEN_OPTS", "mvn"],
]);
const ASSIGNMENT = new RegExp(String.raw`^[^#]*?(["']?)\b(${[...VARIABLES.keys()].join("|")}) ?[=:] *(["']?)(.*)`);

/** A project's own switch for a part of its suite, such as `SKIP_DB_TESTS=1` or `-DskipSlowTests=true`. */
const SKIP = /^[^#]*?((?:skip|disable)[_.]?([a-z\d]{2,30})[_.]?tests?)(?:=|: )["']?(?:1|true|yes)\b/i;

/** What gives away the runner that an action's input is meant for. */
const SIGNS: [string, RegExp][] = [
  ["pytest", /pytest|--deselect|--reruns|-k ["']?not /i],
  ["jest", /jest|--testPathIgnorePatterns/],
  ["go test", /go[-_ ]?test|(?:^| )-(?:short|skip)\b/],
  ["cargo test", /-- --skip /],
  ["phpunit", /phpunit|--exclude-group/],
  ["mvn", /-D(?:test=|maven\.test\.failure|surefire\.|excludedGroups)/],
];

/** Flags that a job puts in a runner's variable, wherever the runner then starts. */
export function flagsInVariables(jobs: readonly Job[]): Profile[] {
  const [first] = jobs;
  const lines = first
    ? linesOf(first.place.source).filter((line) => ASSIGNMENT.test(textAt(line)) || SKIP.test(textAt(line)))
    : [];
  return jobs.map(({ name, place }) => {
    const own = lines.filter(({ start, end }) => end > place.start && start < place.end);
    return profileOf(`variables ${name}`, own.flatMap(assignedIn), place);
  });
}

function assignedIn(line: Place): Setting[] {
  const [, skip, suite] = SKIP.exec(textAt(line)) ?? [];
  if (skip && suite) return [{ aspect: "exclude", name: skip, value: suite, place: narrow(line, skip) }];
  const [, outer = "", name = "", inner = "", rest = ""] = ASSIGNMENT.exec(textAt(line)) ?? [];
  const [value = ""] = rest.split(inner || outer || "\n", 1);
  return settingsIn(VARIABLES.get(name) ?? "", value, narrow(line, value));
}

/** Flags that a workflow gives to an action or a shared workflow, which starts the runner unseen. */
export function flagsInInputs(root: Data): Profile[] {
  return select(root, "jobs/*").flatMap(({ data: job }) =>
    [job, ...itemsOf(get(job, "steps"))].flatMap((step) => {
      const action = get(step, "uses")?.text.replace(/@.*/, "");
      if (action === undefined) return [];
      const settings = (get(step, "with")?.children ?? []).flatMap(({ key, text, place }) => {
        const tool = SIGNS.find(([, sign]) => sign.test(`${key} ${text}`))?.[0];
        return tool === undefined ? [] : settingsIn(tool, text, place);
      });
      return profileOf(`inputs ${job.key} ${action}`, settings, step.place);
    }),
  );
}

function settingsIn(tool: string, text: string, place: Place): Setting[] {
  const settings = settingsInArguments(tool, wordsOf(text, place));
  return settings.filter(({ aspect, unknown }) => !unknown && /^(?:exclude|retries|ignoresFailures)$/.test(aspect));
}

function profileOf(id: string, settings: Setting[], place: Place): Profile {
  return { tool: "", id, folder: "", settings, inherits: [], place };
}
