import { type Data, leavesOf } from "../data/tree";
import { folderOf, linesOf, narrow, textAt } from "../place";
import type { Profile, Setting } from "./model";

/** A list of the same name may be a test's data, so only entries that speak of tests count. */
const TEST = /(?<![a-z])(?:test|spec)s?(?![a-z])|[a-z]Test/;

/** A project's own list of tests to leave out: one on each line, or the values of JSON or YAML. */
export function skipListOf(root: Data): Profile {
  const { source } = root.place;
  const entries =
    root.kind === "scalar"
      ? linesOf(source).map((place) => ({ text: textAt(place).split("#", 1)[0]?.trim() ?? "", place }))
      : leavesOf(root).map(({ data }) => data);
  const name = source.path.slice(source.path.lastIndexOf("/") + 1);
  const settings = entries
    .filter(({ text }) => TEST.test(text) && !text.includes(" "))
    .map(({ text, place }): Setting => ({ aspect: "exclude", name, value: text, place: narrow(place, text) }));
  return { tool: "", id: "list", folder: folderOf(source.path), settings, inherits: [], place: root.place };
}
