import { groupBy } from "../../collections";
import { type Data, get, isFalse, itemsOf, leaf, leavesOf, select } from "../data/tree";
import { linesOf, narrow, type Place, textAt, wholeOf } from "../place";
import type { Job } from "../steps/model";
import { settingsInArguments, wordsOf } from "./arguments";
import type { Profile, Setting } from "./model";
import { namedGate, settingsFrom } from "./values";

/** The variables from which a runner takes more flags. */
const VARIABLES = new Map([
  ["PYTEST_ADDOPTS", "pytest"],
  ["SPEC_OPTS", "rspec"],
  ["GOFLAGS", "go test"],
  ["MAVEN_ARGS", "mvn"],
  ["MAVEN_OPTS", "mvn"],
  ["MAVEN_CONFIG", "mvn"],
  ["CIBW_TEST_SKIP", ""],
]);
const ASSIGNMENT = new RegExp(String.raw`^[^#]*?(["']?)\b(${[...VARIABLES.keys()].join("|")}) {0,40}[=:] *(["']?)(.*)`);

/** A project's own switch for a part of its suite, such as `SKIP_DB_TESTS=1` or `-DskipSlowTests=true`. */
const SKIP = /^[^#]*?((?:skip|disable)[_.]?([a-z\d]{2,30})[_.]?tests?)(?:=|: )["']?(?:1|true|yes)\b/i;

/** What a project has to ask for, such as `RUN_DB_TESTS=1` or `TEST_BROWSERS=chrome,firefox`. */
const ASKED =
  /^[^#]*?\b(?:((?:RUN|ENABLE|WITH)_\w{2,30}_TESTS?|(?:[A-Z]{2,20}_)?TEST_(?!VERBOSE|DEBUG|LOG|QUIET|PARALLEL|THREADS|MODE|ENV)[A-Z]{2,30})(?:=|: )["']?(?:1|[Tt]rue|yes)\b|(\w{0,30}BROWSERS)(?:=|: )["']?([\w,]+))/;
const RUNNER = /\b(?:pytest|jest|vitest|mocha|rspec|phpunit|mvn|(?:go|cargo|dotnet) test)(?=w? )/;
/** A number that a script keeps in a variable. */
const NUMBER = /^\s*(?:export |readonly |local )?(\w{1,60})=["']?(?:\$\{\w{1,60}:?-)?(\d[\d.]*)\}?["']?\s*$/;
const LEAVES_OUT = /^(?:tests?[-_](?:ignore|skip|exclude)|(?:ignored?|skip|excluded?)[-_]tests?)$/i;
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
  if (!first) return [];
  const { source } = first.place;
  const lines = linesOf(source).filter((line) =>
    [ASSIGNMENT, SKIP, ASKED, NUMBER].some((kind) => kind.test(textAt(line))),
  );
  const within = (place: Place) => lines.filter(({ start, end }) => end > place.start && start < place.end);
  const owned = new Set(jobs.flatMap(({ place }) => within(place)));
  return [
    ...jobs.map(({ name, place }) => profileOf(`variables ${name}`, within(place).flatMap(assignedIn), place)),
    profileOf("variables", lines.filter((line) => !owned.has(line)).flatMap(assignedIn), wholeOf(source)),
  ];
}

function assignedIn(line: Place): Setting[] {
  const [, skip, suite] = SKIP.exec(textAt(line)) ?? [];
  if (skip && suite) return [{ aspect: "exclude", name: skip, value: suite, place: narrow(line, skip) }];
  const [, suites, list = suites, asked = suites] = ASKED.exec(textAt(line)) ?? [];
  if (list && asked) return settingsFrom("extra", list, leaf("scalar", asked, narrow(line, asked)));
  const [, variable = "", number] = NUMBER.exec(textAt(line)) ?? [];
  const fullName = /cover[^/]*$/.test(line.source.path) && !/cov/i.test(variable) ? `coverage ${variable}` : variable;
  if (number) return namedGate(fullName, leaf("scalar", number, narrow(line, number, variable.length)));
  const [, outer = "", name = "", inner = "", rest = ""] = ASSIGNMENT.exec(textAt(line)) ?? [];
  const [value = ""] = rest.split(inner || outer || "\n", 1);
  const [tool, words] = [VARIABLES.get(name), wordsOf(value, narrow(line, value))];
  if (tool)
    return settingsInArguments(tool, words).filter(
      ({ aspect, unknown }) => !unknown && aspect !== "include" && aspect !== "other",
    );
  const patterns = words.filter(({ text }) => /^[\w*][^$]*$/.test(text));
  return patterns.map(({ text, place }) => ({ aspect: "exclude", name, value: text, place }));
}

/** Flags that a workflow gives to an action or a shared workflow, which starts the runner unseen. */
export function flagsInInputs(root: Data): Profile[] {
  return select(root, "jobs/*").flatMap(({ data: job }) =>
    [job, ...itemsOf(get(job, "steps"))].flatMap((step) => {
      const action = get(step, "uses")?.text.replace(/@.*/, "");
      if (action === undefined) return [];
      const settings = (get(step, "with")?.children ?? []).flatMap((data) => {
        const { key, text, place } = data;
        if (LEAVES_OUT.test(key) && !isFalse(data))
          return settingsFrom("exclude", key, data).filter(({ unknown }) => !unknown);
        const tool = SIGNS.find(([, sign]) => sign.test(`${key} ${text}`))?.[0];
        return tool === undefined ? [] : settingsIn(tool, text, place);
      });
      return profileOf(`inputs ${job.key} ${action}`, settings, step.place);
    }),
  );
}

/** Flags among the values of a matrix. A new entry may bring its own, so only a matrix of the same size is compared. */
export function flagsInMatrices(root: Data, jobs: readonly Job[]): Profile[] {
  return jobs.flatMap(({ name, variants, steps }) => {
    const matrix = get(root, "jobs", name, "strategy", "matrix");
    const commands = steps.map(({ script }) => script).filter((script) => script.includes("matrix."));
    if (!matrix) return [];
    // Behind a task runner, only its flags tell that it is pytest.
    const isPytest = commands.length > 0 && leavesOf(matrix).some(({ data }) => /^-[mk] ["']/.test(data.text));
    const tool = RUNNER.exec(commands.join("\n"))?.[0] ?? (isPytest ? "pytest" : undefined);
    if (tool === undefined) return [];
    const settings = leavesOf(matrix).flatMap(({ data }) => settingsIn(tool, data.text, data.place));
    return profileOf(`matrix ${name} ${variants.length}`, settings, matrix.place);
  });
}

/** Coverage gates among the values of a matrix. An entry is known by its first other value, if no other shares it. */
export function gatesInMatrices(root: Data): Profile[] {
  return select(root, "jobs/*").flatMap(({ data: job }) => {
    const entries = (get(job, "strategy", "matrix")?.children ?? [])
      .filter(({ key }) => key !== "exclude")
      .flatMap((axis) => itemsOf(axis).map((entry) => leavesOf(entry, [axis.key])))
      .map((values) => ({
        gates: values.flatMap(({ data, keys }) => namedGate(keys.at(-1) ?? "", data)),
        names: values.flatMap(({ data, keys }) => (namedGate(keys.at(-1) ?? "", data).length > 0 ? [] : data.text)),
      }))
      .filter(({ gates }) => gates.length > 0);
    return [...groupBy(entries, ({ names }) => names[0] ?? "")].flatMap(([first, alike]) =>
      alike.map(({ gates, names }) =>
        profileOf(`gates ${job.key} ${alike.length > 1 ? names.join() : first}`, gates, job.place),
      ),
    );
  });
}

function settingsIn(tool: string, text: string, place: Place): Setting[] {
  const settings = settingsInArguments(tool, wordsOf(text, place));
  return settings.filter(({ aspect, unknown }) => !unknown && /^(?:exclude|retries|ignoresFailures)$/.test(aspect));
}

function profileOf(id: string, settings: Setting[], place: Place): Profile {
  return { tool: "", id, folder: "", settings, inherits: [], place };
}
