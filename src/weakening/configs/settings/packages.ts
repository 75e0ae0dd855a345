import { leaf } from "../data/tree";
import { narrow } from "../place";
import type { Word } from "./arguments";
import type { Setting } from "./model";
import { settingsFrom } from "./values";

const GO_LIST = /^\$\(go list (\S+)((?: *\| *e?grep -E?vE? (?:-E )?[^\s)]+)*) *\)$/;
const GRADLE_TASK = /^:?([\w:-]+):(?:test|check|build)$/;

/** The packages or projects that a word picks or leaves out, where a tool has a spelling of its own for that. */
export function packagesIn(tool: string, word: Word, previous: string): Setting[] | undefined {
  const read = (aspect: "include" | "filter" | "exclude", name: string, text: string) =>
    settingsFrom(aspect, name, leaf("scalar", text, narrow(word.place, text)));
  if (tool === "gradle") {
    const project = GRADLE_TASK.exec(word.text)?.[1];
    if (!/^(?:-x|--exclude-task)$/.test(previous))
      return project === undefined ? undefined : read("filter", "", project);
    return /(?::test|:check|[a-z]Test|Verification|koverVerify)$/.test(word.text)
      ? read("exclude", previous, project ?? word.text)
      : [];
  }
  const [, listed, filters = ""] = (tool === "go test" && GO_LIST.exec(word.text)) || [];
  if (listed === undefined) return undefined;
  const dropped = [...filters.matchAll(/-E?vE? (?:-E )?(\S+)/g)].map(([, pattern = ""]) =>
    pattern.replaceAll("\\|", "|"),
  );
  return [...read("include", "", listed), ...dropped.flatMap((pattern) => read("exclude", "grep -v", pattern))];
}
