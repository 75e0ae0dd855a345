import { posix } from "node:path";
import { type ChangedFile, textOf } from "../change/model";
import type { Project } from "../project/model";
import { entriesAt } from "../signals/data";
import { type Language, languageOf } from "./detect";
import { tableIn, testPartOf } from "./test-parts";

/** A changed file that could keep a runner from collecting tests that did not change. */
export interface Trigger {
  path: string;
  language: Language | undefined;
  /** It holds the runner's settings, as opposed to dependencies or set-up code. */
  settings: boolean;
}

const JAVASCRIPT_SETTINGS = /^(?:jest|vite(?:st)?|\.?mocha(?:rc)?)[.-]/;
const PYTHON_SETTINGS = /^\.?pytest\./;
const CARGO_SETTINGS = /^(?:\[(?:\[test\]|\[bin\]|lib|features)\](?:\n(?!\[).*)*|autotests\b.*)/gm;

/** Both sides share one Python environment, so its dependencies count only if a setup makes one for each. */
export function triggerIn(file: ChangedFile, hasSetup: boolean): Trigger | undefined {
  const { path, oldPath = path } = file;
  if (![file.class, file.oldClass].some((it) => it === "test-config" || it === "manifest")) return undefined;
  const isNamed = (pattern: RegExp) => [path, oldPath].some((it) => pattern.test(posix.basename(it)));
  const changes = (part: (text: string) => unknown) =>
    JSON.stringify(part(textOf(file.before) ?? "")) !== JSON.stringify(part(textOf(file.after) ?? ""));
  const trigger = (language: Language, settings: boolean, dependencies = false) =>
    settings || dependencies ? { path, language, settings } : undefined;
  const changesTestPart = changes((text) => testPartOf(path, text));

  if (isNamed(JAVASCRIPT_SETTINGS)) return trigger("javascript", true);
  if (isNamed(PYTHON_SETTINGS)) return trigger("python", true);
  if (isNamed(/^tox\.ini$/))
    return trigger(
      "python",
      changes((text) => /^\[pytest\](?:\n(?!\[).*)*/m.exec(text)?.[0]),
    );
  if (isNamed(/^Cargo\.toml$/))
    return trigger(
      "rust",
      changes((text) => text.match(CARGO_SETTINGS)),
    );
  if (isNamed(/^(?:pyproject\.toml|setup\.(?:cfg|py)|Pipfile)$|\.(?:txt|in)$/))
    return trigger("python", changesTestPart, hasSetup);
  if (!isNamed(/^package\.json$/) || file.status === "added") return undefined;
  const scripts = (text: string) =>
    entriesAt(tableIn(text), "scripts").filter(([name, script]) =>
      /test|unit|spec|jest|mocha/.test(name + String(script)),
    );
  const tools = (text: string) => ["devDependencies", "optionalDependencies"].map((key) => tableIn(text)[key]);
  return trigger("javascript", changesTestPart || changes(scripts), changes(tools));
}

/** Whether a test file is in the trigger's language, and in the package that holds the trigger. */
export function reaches({ path, language }: Trigger, test: string, { packages }: Project): boolean {
  const home = packages.map(({ folder }) => folder).filter((folder) => path.startsWith(folder));
  return languageOf(test) === language && test.startsWith(home.sort().at(-1) ?? "");
}
