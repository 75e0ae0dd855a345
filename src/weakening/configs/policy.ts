import { type ChangedFile, textOf } from "../../change/model";
import { CONFIG_PATHS } from "../../change/related-paths";
import { listSome } from "../../text/format";
import { quote, type Verdict } from "../verdict";
import { get, isTrue, itemsOf, leavesOf, Malformed, select } from "./data/tree";
import { isAttributes, isHookSettings } from "./files";
import { linesOf, type Place, type Source, spanOf, textAt, wholeOf } from "./place";

interface Entry {
  value: string;
  place: Place;
}

type Entries = Map<string, Entry>;

const RUNS_PREMERGE = /\bhook run (?:claude|vscode|cursor)\b|premerge\S* review\b|^premerge$/;

/** Edits to Premerge's own configuration, to the attributes that decide what it reads, and to the hooks that run it. */
export async function comparePolicy(files: readonly ChangedFile[]): Promise<Verdict[]> {
  const { before, after } = sourcesOf(files, (path) => CONFIG_PATHS.includes(path));
  const attributes = files.flatMap((file) => {
    const sides = sourcesOf([file], isAttributes);
    const [old, current] = [attributesOf(sides.before[0]), attributesOf(sides.after[0])];
    return describeEdits("What Premerge reads", old, current);
  });
  const hooks = await Promise.all(files.map(compareHooks));
  return [...(await compareRules(before[0], after[0])), ...attributes, ...hooks.flat()];
}

async function compareHooks(file: ChangedFile): Promise<Verdict[]> {
  const sides = sourcesOf([file], isHookSettings);
  const [before, after] = await Promise.all([hooksOf(sides.before[0]), hooksOf(sides.after[0])]);
  const isAdded = before.size === 0 && !after.has("disableAllHooks");
  return describeEdits("Premerge's hook", before, after).map((verdict) =>
    isAdded ? { ...verdict, outcome: "changed", message: "Premerge's hook was added." } : verdict,
  );
}

/** Only what runs Premerge, or switches all hooks off. An agent runs no hook of a file that does not parse. */
async function hooksOf(source: Source | undefined): Promise<Entries> {
  const entries: Entries = new Map();
  if (!source || !/premerge|hook run|disableAllHooks/.test(source.text)) return entries;
  if (source.path.endsWith("/pre-commit")) {
    const lines = linesOf(source).filter((line) => RUNS_PREMERGE.test(textAt(line).replace(/#.*/, "")));
    for (const line of lines) add(entries, "pre-commit", textAt(line), line);
    return entries;
  }
  const isJson = source.path.endsWith(".json");
  const parse = isJson ? (await import("./data/json")).parseJson : (await import("./data/yaml")).parseYaml;
  try {
    const root = parse(source);
    const off = get(root, "disableAllHooks");
    if (off && isTrue(off)) add(entries, off.key, off.text, off.entry);
    const hooks = select(root, isJson ? "hooks/*" : "repos/hooks").flatMap(({ data }) =>
      itemsOf(data).flatMap((group) => {
        const items = get(group, "hooks") ? itemsOf(get(group, "hooks")) : [group];
        return items.map((item) => leavesOf(item, [data.key]));
      }),
    );
    const ours = hooks.filter((leaves) => leaves.some(({ data }) => RUNS_PREMERGE.test(data.text)));
    for (const { data, keys } of ours.flat()) add(entries, keys.join("."), data.text, data.entry);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
  }
  return entries;
}

function sourcesOf(files: readonly ChangedFile[], wanted: (path: string) => boolean) {
  const sourceOf = (path: string, text: string | undefined) =>
    wanted(path) && text !== undefined ? [{ path, text }] : [];
  return {
    before: files.flatMap((file) => sourceOf(file.oldPath ?? file.path, textOf(file.before))),
    after: files.flatMap((file) => sourceOf(file.path, textOf(file.after))),
  };
}

async function compareRules(before: Source | undefined, after: Source | undefined): Promise<Verdict[]> {
  const places = { before: before && wholeOf(before), after: after && wholeOf(after) };
  const verdict = { outcome: "weakened", rule: "policy-changed", ...places } as const;
  if (!before) return after ? [{ ...verdict, outcome: "changed", message: "Premerge's configuration was added." }] : [];
  if (!after) return [{ ...verdict, message: "Premerge's configuration was removed." }];
  try {
    return describeEdits("Premerge's configuration", await rulesOf(before), await rulesOf(after));
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return [{ ...verdict, message: "Premerge's configuration changed, and one side of it is not valid YAML." }];
  }
}

async function rulesOf(source: Source): Promise<Entries> {
  const { parseYaml } = await import("./data/yaml");
  const entries: Entries = new Map();
  for (const { data, keys } of leavesOf(parseYaml(source))) {
    if (keys.length > 0) add(entries, keys.join("."), data.text, data.entry);
  }
  return entries;
}

function attributesOf(source: Source | undefined): Entries {
  const entries: Entries = new Map();
  for (const line of source ? linesOf(source) : []) {
    const [, pattern, attributes = ""] = /^\s*("[^"]+"|[^\s#]\S*)(\s.*)$/.exec(textAt(line)) ?? [];
    const marks = attributes.split(/\s+/).filter((word) => /^[-!]?linguist-(?:generated|vendored)\b/.test(word));
    if (pattern === undefined) continue;
    for (const mark of marks) add(entries, pattern, mark.replace(/=true$/, "").replace(/^(.*)=false$/, "-$1"), line);
  }
  return entries;
}

function add(entries: Entries, name: string, value: string, place: Place): void {
  const earlier = entries.get(name);
  if (!earlier) entries.set(name, { value, place });
  else entries.set(name, { value: `${earlier.value}, ${value}`, place: spanOf(earlier.place, place) });
}

/** One verdict for all the entries that differ. */
function describeEdits(subject: string, before: Entries, after: Entries): Verdict[] {
  const names = [...new Set([...after.keys(), ...before.keys()])];
  const edited = names.filter((name) => before.get(name)?.value !== after.get(name)?.value);
  if (edited.length === 0) return [];
  const show = (entry: Entry | undefined) => (entry ? quote(entry.value) : "unset");
  const edits = edited.map((name) => `${quote(name)} ${show(before.get(name))} → ${show(after.get(name))}`);
  const placeIn = (entries: Entries) => {
    const places = edited.flatMap((name) => entries.get(name)?.place ?? []);
    return places.length > 0 ? places.reduce((a, b) => spanOf(a, b)) : undefined;
  };
  const message = `${subject} changed: ${listSome(edits)}.`;
  return [{ outcome: "weakened", rule: "policy-changed", message, before: placeIn(before), after: placeIn(after) }];
}
