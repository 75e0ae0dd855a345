import { stringOf, type Of } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { isOnBothSides, type Unit } from "../../model/model";
import { allWords } from "../../model/words";

/** The name of the call that stands for `import "./file"`, and for a `require` whose result is not used. */
export const LOADS = "import:";

const TEST_FILE = /[._-](?:tests?|spec)(?:\.[cm]?[jt]sx?)?$/;
const SUPPORT =
  /set-?up|help|util|mock|stub|polyfill|shim|fixture|common|support|env|init|register|global|config|hook|matcher|\b(?:src|lib|dist)\b|\.(?:s?css|less|json)$/i;
const GENERIC = /^(?:tests?|spec|index|[cm]?[jt]sx?)$/;

/** The suite that an index of tests loads. One whose name says nothing counts only while its line stays, as a comment. */
export function loadedSuite(code: Of<"call">, within: Unit): Declaration | undefined {
  const path = stringOf(code.args[0]) ?? "";
  if (!within.sides.isTestFile || SUPPORT.test(within.source.path)) return undefined;
  const isSuite = TEST_FILE.test(path) || (!SUPPORT.test(path) && isOnBothSides(within, within.source.slice(code)));
  // The files that the change deletes or renames are told by this word.
  const name = allWords(path).findLast((word) => !GENERIC.test(word));
  return isSuite && name ? { kind: "suite", name, title: code, body: () => [], form: "reference" } : undefined;
}
