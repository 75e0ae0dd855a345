import type { FileClass } from "../change/model";
import { isTest } from "../change/path-patterns";

const isInTestFolder = (path: string) => isTest(path.replace(/[^/]*$/, "file"));

export const isFixture = (path: string) => /(fixtures?|testdata)(__)?\//.test(path);

/** Whether a changed file goes with the tests to the other side: a test, helper, fixture, snapshot or runner setting. */
export function goesWithTests(path: string, fileClass: FileClass): boolean {
  if (fileClass === "test") return true;
  // Vite's configuration also builds the product.
  if (fileClass === "test-config") return !/(?:^|\/)vite\./.test(path);
  const isData = ["generated", "docs", "other"].includes(fileClass);
  return (
    isData &&
    (isInTestFolder(path) || /(?:^|\/)(?:__snapshots__|fixtures?)\/|\.(?:snap|snapshot|ambr|golden)$/.test(path))
  );
}
