import picomatch from "picomatch";
import { foldersAbove } from "./related-paths";

interface AttributeRule {
  matches: (relativePath: string) => boolean;
  attribute: string;
  set: boolean | undefined;
}

/** Whether `.gitattributes` marks a path as generated or vendored, as neither, or does not say (undefined). */
export function createGeneratedMarks(policy: ReadonlyMap<string, string>): (path: string) => boolean | undefined {
  const rulesByFolder = new Map<string, AttributeRule[]>();
  for (const [path, text] of policy) {
    if (path.endsWith(".gitattributes")) rulesByFolder.set(path.replace(/\.gitattributes$/, ""), parseRules(text));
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

function parseRules(text: string): AttributeRule[] {
  return text.split("\n").flatMap((line) => {
    const [, quoted, bare, attributes = ""] = /^\s*(?:"([^"]+)"|([^\s#]\S*))(\s.*)$/.exec(line) ?? [];
    const pattern = quoted ?? bare;
    if (pattern === undefined) return [];
    const glob = pattern.includes("/") ? pattern.replace(/^\/(?=.)/, "") : `**/${pattern}`;
    const marks = attributes.matchAll(/\s([-!]?)(linguist-(?:generated|vendored))(=\S*)?(?!\S)/g);
    return [...marks].map(([, prefix, attribute = "", value]) => ({
      matches: picomatch(glob, { dot: true, nobrace: true, noextglob: true, nonegate: true }),
      attribute,
      set: prefix === "!" ? undefined : prefix === "" && value !== "=false",
    }));
  });
}
