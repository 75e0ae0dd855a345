import picomatch from "picomatch";
import { watched } from "../config/patterns";
import type { Config } from "../config/schema";
import { createGeneratedMarks } from "./attributes";
import type { FileClass } from "./model";
import * as patterns from "./path-patterns";

const BUILT_IN: [FileClass, (path: string) => boolean][] = [
  ["lockfile", patterns.isLockfile],
  ["manifest", patterns.isManifest],
  ["generated", patterns.isGenerated],
  ["test-config", patterns.isTestConfig],
  ["test", patterns.isTest],
  ["ci", patterns.isCi],
  ["docs", patterns.isDocs],
  ["source", patterns.isProduction],
];

/** The first class that matches wins. The repository's own globs and attributes go before our guesses. */
export function createClassifier(config: Config, policy: ReadonlyMap<string, string>): (path: string) => FileClass {
  const generatedMark = createGeneratedMarks(policy);
  const configured = [...BUILT_IN.map(([name]) => name), "other" as const].flatMap((name) => {
    const globs = config.review?.files?.[name];
    return globs?.length ? [{ name, matches: watched(globs, picomatch(globs, { dot: true })) }] : [];
  });
  return (path) => {
    const declared = configured.find(({ matches }) => matches(path));
    if (declared) return declared.name;
    const mark = generatedMark(path);
    const match = BUILT_IN.find(([name, matches]) => (name === "generated" ? (mark ?? matches(path)) : matches(path)));
    return match?.[0] ?? "other";
  };
}
