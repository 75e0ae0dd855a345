import { branch, type Data, get, itemsOf, leaf, leavesOf, type Match, select } from "../data/tree";
import type { FileKind } from "../files";
import { folderOf, narrow } from "../place";
import { settingsInArguments, wordsOf } from "./arguments";
import { SECTIONS } from "./keys";
import { LINT_SECTIONS } from "./lint-keys";
import { entriesOf, RANKED, type Profile, type Reading, type Setting, type Vocabulary } from "./model";
import { namesTests } from "./patterns";
import { namedGate, settingsFrom } from "./values";

/** Where files keep values that may be gates by their name. */
const NAMED_VALUES: Partial<Record<FileKind, string>> = {
  github: "**/env|with/*",
  gitlab: "**/variables/*",
  circleci: "**/environment/*",
  azure: "**/variables|parameters/*",
  taskfile: "**/vars|env/*",
  gradle: "**/*",
  gradleProperties: "*",
};

/** Folders that pytest leaves out by default, and that a list of one's own has to repeat. */
const NEVER_ENTERED = /^(?:\.\*|_darcs|CVS|\{arch\}|_build|__pycache__)$/;

/** Lines that projects leave out of coverage as a matter of course. */
const NEVER_RUN =
  /pragma|no.?cov|#|TYPE_CHECKING|MYPY|overload|abstract|Protocol|NotImplemented|AssertionError|assert.(?:never|False)|__(?:main|name|repr)__|\.\\?\.\\?\.|\bpass\b|if (?:0|False)|debug|pytest/i;

/** Keys that only group others, and differ between the files in which one option can be set. */
const HEADINGS = /^(?:mypy(?:-.*)?|overrides|workspace|compilerOptions|PropertyGroup|linter|lints|rules)$/;

/** The profiles that a file's keys describe. */
export function profilesIn(kind: FileKind, root: Data): Profile[] {
  const sections = [...SECTIONS, ...LINT_SECTIONS].flatMap((section) => {
    const { file, tool, at = "", ...keys } = section;
    if (file !== kind) return [];
    const found = select(root, at).map(({ data }) => data);
    const data = at.endsWith("*") && found[0] ? branch("map", found, found[0].entry) : found[0];
    // A runner with no section has its defaults, whereas a linter with none is not in use.
    if (SECTIONS.includes(section)) return profileOf(tool, data ?? branch("map", [], root.place), keys);
    return data ? { ...profileOf(tool, data, keys, `linter ${tool}`), isLinter: true } : [];
  });
  const path = NAMED_VALUES[kind];
  const named = path === undefined ? [] : select(root, path).map(({ data }) => data);
  return [...sections, namedGatesOf([...named, ...(kind === "github" ? coverageInputs(root) : [])], root)];
}

/** The `threshold` of an action that is named for coverage. */
function coverageInputs(root: Data): Data[] {
  const steps = select(root, "**/steps").flatMap(({ data }) => itemsOf(data));
  return steps
    .filter((step) => /cov|jacoco|cobertura/i.test(get(step, "uses")?.text ?? ""))
    .flatMap((step) => get(step, "with")?.children ?? [])
    .filter(({ key }) =>
      /^(?:min(?:imum)?|threshold)(?:[-_]?(?:all|lines?|branch(?:es)?|percent(?:age)?))?$/i.test(key),
    )
    .map((input) => ({ ...input, key: `coverage ${input.key}` }));
}

export function namedGatesOf(values: readonly Data[], root: Data): Profile {
  const settings = values.flatMap((value) => itemsOf(value).flatMap((item) => namedGate(value.key, item)));
  return { ...profileOf("", root, {}), settings };
}

export function profileOf(tool: string, data: Data, keys: Vocabulary, id = tool): Profile {
  const found = entriesOf(keys).map(([reading, path]) => ({ reading, path, matches: select(data, path) }));
  const understood = new Set(
    found.flatMap(({ reading, matches }) => (reading === "other" ? [] : matches.map((match) => match.data))),
  );
  const scopes = scopesIn(data);
  const settings = found.flatMap(({ reading, path, matches }) => [
    ...matches.flatMap((match) => {
      if (reading === "other") return othersIn(match, understood);
      const scope = scopes.get(match.data);
      return settingsAt(tool, reading, match, data).map((each) =>
        scope && each.rank !== undefined ? { ...each, scope, metric: `${scope} ${each.metric ?? ""}` } : each,
      );
    }),
    ...unevaluatedAbove(data, path, reading),
  ]);
  const inherited = [data, ...select(data, "**/...|extends|preset").map((match) => match.data)];
  const inherits = inherited
    .flatMap(itemsOf)
    .flatMap((item) => (item === data && item.kind !== "unknown" ? [] : item.text));
  return { tool, id, folder: folderOf(data.place.source.path), settings, inherits, place: data.entry };
}

/** The values under a key that no other reading takes. */
function othersIn({ data, keys }: Match, understood: ReadonlySet<Data>): Setting[] {
  if (understood.has(data)) return [];
  if (data.children.length === 0 && (data.kind !== "map" || data.key === "onlyIf"))
    return [{ aspect: "other", name: keys.join(" "), value: data.text, place: data.place }];
  return data.children.flatMap((child) =>
    othersIn({ data: child, keys: child.key ? [...keys, child.key] : keys }, understood),
  );
}

/** The files to which each value applies, where it stands beside a key or under a heading that names some. */
function scopesIn(data: Data, outer?: string, scopes = new Map<Data, string>()): Map<Data, string> {
  const named = data.key === "" || data.key === "overrides" ? select(data, "files|module|path|include|includes") : [];
  const isOverride =
    data.kind === "map" &&
    named.length > 0 &&
    data.place.start > 0 &&
    !get(data, "compilerOptions") &&
    !get(data, "typeCheckingMode");
  const scope = isOverride ? named.flatMap((match) => itemsOf(match.data).map(({ text }) => text)).join() : outer;
  if (scope) scopes.set(data, scope);
  for (const child of data.children)
    scopesIn(
      child,
      /per-file-ignores$/.test(data.key) || child.key.startsWith("mypy-") ? child.key.replace(/^mypy-/, "") : scope,
      scopes,
    );
  return scopes;
}

function settingsAt(tool: string, reading: Reading, { data, keys }: Match, root: Data): Setting[] {
  if (reading === "arguments") {
    const items = itemsOf(data).filter(({ kind }) => kind === "scalar");
    const words = items.flatMap((item) =>
      /^[^-]/.test(item.text) && items.length > 1 ? item : wordsOf(item.text, item.place),
    );
    return settingsInArguments(tool, words);
  }
  if (reading === "strict") return settingsFrom(reading, keys.filter((key) => !HEADINGS.test(key)).join(" "), data);
  if (data.key === "filterwarnings") return warningFilters(data);
  // Ruby writes `minimum_coverage line: 90` and `filter_run_excluding slow: true`.
  const values = /^(?:SimpleCov|rspec)$/.test(tool)
    ? leavesOf(data)
    : itemsOf(data).map((item) => ({ data: item, keys: [] }));
  return values.flatMap(({ data: item, keys: inner }) => {
    const value = { ...item, text: textOf(reading, data.key, item, inner), entry: data.entry };
    const name =
      reading === "minimum" || reading === "slack"
        ? [...keys, ...limitOf(item, root), ...inner]
        : RANKED.some((each) => each === reading)
          ? keys
          : [data.key];
    return item.kind === "map" ? [] : settingsFrom(reading, name.join(" "), value);
  });
}

/** pytest's other filters matter only where warnings are errors. */
function warningFilters(data: Data): Setting[] {
  const filters = itemsOf(data).flatMap(({ text, place }) =>
    text.split("\n").map((line) => leaf("scalar", line, narrow(place, line))),
  );
  const error = filters.find(({ text }) => text === "error");
  const ignored = filters.filter(({ text }) => text.startsWith("ignore"));
  return error
    ? [
        ...settingsFrom("extra", data.key, error),
        ...ignored.map(({ text, place }) => ({ aspect: "other" as const, name: data.key, value: text, place })),
      ]
    : [];
}

const without = (usual: RegExp, entries: string[]) => entries.filter((entry) => !usual.test(entry)).join("\n");

function textOf(reading: Reading, key: string, item: Data, inner: string[]): string {
  if (key === "100") return item.text === "true" ? "100" : "";
  if (reading === "exclude" && inner[0] !== undefined && item.kind === "scalar") return `${inner[0]}:${item.text}`;
  if (key === "reporters") return String(item.text.includes("coverage"));
  if (/^exclude_(?:lines|also)$/.test(key)) return without(NEVER_RUN, item.text.split("\n"));
  if (key === "Remove") return namesTests(item.text) ? item.text : "";
  if (key === "norecursedirs") return without(NEVER_ENTERED, item.text.split(/\s+/));
  return /^(?:testpaths|python_files|test-skip)$/.test(key) ? item.text.replace(/\s+/g, "\n") : item.text;
}

/** JaCoCo names what a minimum counts in a key beside it. */
function limitOf(value: Data, root: Data): string[] {
  const holds = (limit: Data) => ["minimum", "maximum"].some((key) => itemsOf(get(limit, key)).includes(value));
  const limit = select(root, "**/limit").find(({ data }) => holds(data));
  return itemsOf(get(limit?.data, "counter")).map(({ text }) => text);
}

/** `coverageThreshold: load()` holds gates that cannot be seen. */
function unevaluatedAbove(root: Data, path: string, reading: Reading): Setting[] {
  if (reading !== "minimum" || !path.includes("overage")) return [];
  return select(root, "**/coverageThreshold|thresholds")
    .flatMap(({ data }) => [data, ...data.children])
    .filter(({ kind, key }) => kind === "unknown" && /^(?:coverageThreshold|thresholds|global)$/.test(key))
    .flatMap((data) => settingsFrom("minimum", data.key, data));
}
