import type { Language } from "../../model/language";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

const TEST_NAME =
  /(?:[._-](?:tests?|spec|cy|e2e|test-d|tst)|(?:^|\/)test(?:[-_][^/.]+)?|Spec)\.\w+$|(?:^|\/)__tests__\/(?:.*\/)?[^/.]+\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|e2e)\/(?:.*\/)?[^/._][^/]*$/;
const SET_ASIDE =
  /(?:^|\/)(?:_*(?:fixtures?|helpers?|disabled|skip(?:ped)?|archived?)_*)\/|[._-](?:disabled|skip(?:ped)?|ignored?|off|old|bak|todo|wip|broken)\.\w+$/;

function comparesLoosely(before: string, after: string, file: string): boolean {
  // Any of the two does for a plain value, and in node's strict mode they are one.
  if (/\.toStrictEqual\(\s*[[{]/.test(before)) return after.includes(".toEqual(");
  const isLoosened =
    /^assert\.(?:strict|deepStrict)Equal\(/.test(before) && /^assert\.(?:equal|deepEqual)\(/.test(after);
  return isLoosened && !/assert\/strict|\.strict\b|\bstrict(?: as|:) |\bchai\b/.test(file);
}

export const javascript: Language = {
  grammar: (path) => (path.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(path) ? "typescript" : "javascript"),
  lowering,
  collects: (path) =>
    TEST_NAME.test(path) ? "by-name" : TEST_FOLDER.test(path) && !SET_ASIDE.test(path) ? "by-folder" : undefined,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  comparesLoosely,
};
