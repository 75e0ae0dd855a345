import { withoutComments } from "../code";
import type { Dependency, Manifest } from "../model";
import { parseRequirement } from "./requirements";
import { LISTS } from "./setup-py";

/** One line of an option's value. */
interface Value {
  section: string;
  key: string;
  text: string;
  line: number;
}

// A semicolon separates requirements, unless an environment marker follows it.
const SEPARATOR = /;(?![\s(]*(?:(?:python|sys|platform|os|implementation)[_.]|extra\b|["']))/;

export function readSetupCfg(text: string): Manifest {
  const values = valuesIn(text);
  return {
    name: values.find(({ section, key }) => section === "metadata" && key === "name")?.text,
    dependencies: values.flatMap(dependenciesIn),
  };
}

function valuesIn(text: string): Value[] {
  let [section, key] = ["", ""];
  const lines = withoutComments(text, "hash").split("\n");
  return lines.flatMap((line, index) => {
    if (/^\s*(?:;|$)/.test(line)) return [];
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (header !== undefined) {
      [section, key] = [header, ""];
      return [];
    }
    const isContinuation = /^\s/.test(line);
    const delimiter = isContinuation ? -1 : line.search(/[=:]/);
    if (!isContinuation) {
      if (delimiter < 0) throw new Error("Not an option");
      key = line.slice(0, delimiter).trim().replaceAll("-", "_");
    }
    return [{ section, key, text: line.slice(delimiter + 1).trim(), line: index + 1 }];
  });
}

function dependenciesIn({ section, key, text, line }: Value): Dependency[] {
  const isExtra = section === "options.extras_require";
  const isList = section === "options" ? LISTS.includes(key) : key === "requires_dist";
  if (!isExtra && !isList) return [];
  const place = { section: isExtra ? `extras_require.${key}` : key, line };
  if (/^(?:file:|%\()/.test(text)) return [{ name: text, version: "", role: "source", ...place }];
  const entries = text.split(SEPARATOR).filter((entry) => entry.trim() !== "");
  return entries.map((entry) => ({ ...parseRequirement(entry), ...place }));
}
