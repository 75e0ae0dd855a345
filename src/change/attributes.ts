import picomatch from "picomatch";
import { watched } from "../config/patterns";
import { foldersAbove } from "./related-paths";

// Git ignores a longer one too.
const LONGEST_LINE = 2047;
const GIT_GLOBS = { dot: true, nobrace: true, noextglob: true, nonegate: true };

interface AttributeRule {
  matches: (relativePath: string) => boolean;
  attribute: string;
  set: boolean | undefined;
}

/** Whether `.gitattributes` marks a path as generated or vendored, as neither, or does not say (undefined). */
export function createGeneratedMarks(policy: ReadonlyMap<string, string>): (path: string) => boolean | undefined {
  const rulesByFolder = new Map<string, AttributeRule[]>();
  for (const [path, text] of policy) {
    if (path.endsWith(".gitattributes"))
      rulesByFolder.set(path.replace(/\.gitattributes$/, ""), parseRules(text, path));
  }
  return (path) => {
    if (rulesByFolder.size === 0) return undefined;
    const values = new Map<string, boolean | undefined>();
    for (const folder of foldersAbove(path)) {
      for (const rule of rulesByFolder.get(folder) ?? []) {
        if (rule.matches(path.slice(folder.length))) values.set(rule.attribute, rule.set);
      }
    }
    const marks = [...values.values()].filter((mark) => mark !== undefined);
    return marks.length > 0 ? marks.includes(true) : undefined;
  };
}

function parseRules(text: string, source: string): AttributeRule[] {
  return text.split("\n").flatMap((line) => {
    if (line.length > LONGEST_LINE) return [];
    const [, quoted, bare, attributes = ""] = /^\s*(?:"([^"]+)"|([^\s#]\S*))(\s.*)$/.exec(line) ?? [];
    const pattern = quoted ?? bare;
    if (pattern === undefined) return [];
    const glob = pattern.includes("/") ? pattern.replace(/^\/(?=.)/, "") : `**/${pattern}`;
    const marks = attributes.matchAll(/\s([-!]?)(linguist-(?:generated|vendored))(=\S*)?(?!\S)/g);
    return [...marks].map(([, prefix, attribute = "", value]) => ({
      matches: watched([pattern], picomatch(glob, GIT_GLOBS), source),
      attribute,
      set: prefix === "!" ? undefined : prefix === "" && value !== "=false",
    }));
  });
}
