import { posix } from "node:path";
import type { FileClass } from "../change/model";
import { isCode } from "../change/path-patterns";
import { languageOf } from "./detect";
import { goTestNames } from "./runners/go";
import { isFixture } from "./test-paths";
import type { Tree } from "./tree";

export type Classify = (path: string) => FileClass;

/** Tells a file of tests from a helper, a fixture or plain source. */
export function holdsTests(path: string, text: string, fileClass: FileClass): boolean {
  const language = languageOf(path);
  if (isFixture(path) || (fileClass !== "test" && !(fileClass === "source" && language === "rust"))) return false;
  switch (language) {
    case "go":
      return path.endsWith("_test.go") && goTestNames(text).length > 0;
    case "python":
      return /^[ \t]*(?:async )?def test|^class Test\w*\(/m.test(text) && !path.endsWith("conftest.py");
    case "rust":
      return /^[ \t]*#\[(?:\w+::)?(?:rstest|test|test_case)\b/m.test(text);
    case "javascript":
      return (
        /[._-](?:test|spec)\.\w+$/.test(path) ||
        /^[ \t]*(?:await )?[xf]?(?:it|test|describe|suite)\b(?!\.extend)[\w.]*[(`]/m.test(text)
      );
    case undefined:
      return isCode(path) && /test|spec/i.test(posix.basename(path));
  }
}

/** The text, by path, of a side's test code and of the files that configure its runners. */
export function readTestCode(tree: Tree, classify: Classify): Promise<ReadonlyMap<string, string>> {
  const mayMatter = (path: string) => {
    const fileClass = classify(path);
    if (fileClass === "test") return isCode(path) && !isFixture(path);
    if (fileClass === "manifest") return /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg)$/.test(path);
    return fileClass === "test-config" || (fileClass === "source" && path.endsWith(".rs"));
  };
  return tree.read([...tree.paths].filter(mayMatter));
}
