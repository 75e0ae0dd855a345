import { posix } from "node:path";
import type { ReviewReport } from "../review/report";
import { groupBy } from "../weakening/collections";
import { bullets, code, inert } from "./markdown";

/** The tests that a branch adds, by file. Those named after changed source come first, and numbered ones fold. */
export function addedTests({ testChanges, files }: ReviewReport, most: number): string {
  const subjects = new Set(files.filter((file) => file.class === "source").map(({ path }) => subjectOf(path)));
  const isOfChange = ({ path }: { path: string }) => Number(subjects.has(subjectOf(path)));
  const tested = testChanges.filter(({ added }) => added.length > 0).sort((a, b) => isOfChange(b) - isOfChange(a));
  const each = Math.max(3, Math.floor(most / Math.max(1, tested.length)));
  return bullets(
    tested.map(({ path, added }) => `${code(path)}\n${bullets(folded(added.map(testName)), each)}`),
    most,
  );
}

/** `cart` for `src/cart.ts`, `test_cart.py` and `CartTest.java`. */
function subjectOf(path: string): string {
  return posix
    .basename(path)
    .toLowerCase()
    .replace(/\..*/, "")
    .replace(/^test[-_]|[-_]?(?:tests?|spec)$/g, "");
}

function folded(names: string[]): string[] {
  const series = [...groupBy(names, (name) => name.replace(/\d+/g, "0")).values()];
  return series.flatMap((alike) => (alike.length > 3 ? `${alike[0]}, and ${alike.length - 1} like it` : alike));
}

/** Under its file, a test's own name and its nearest suite's say enough. */
function testName(titles: readonly string[]): string {
  const shown = titles.slice(-2).map((title) => (/^(?=.+_.)\w+$/.test(title) ? code(title) : inert(title, 200)));
  return shown.join(": ");
}
