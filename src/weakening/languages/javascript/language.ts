import type { Language } from "../../model/language";
import { inScriptModules } from "../../resolve/locate";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { lowering } from "./lowering";

const TEST_NAME =
  /(?:[._-](?:tests?|spec|cy|e2e|test-d|tst)|(?:^|\/)test(?:[-_][^/.]+)?|Spec)\.\w+$|(?:^|\/)__tests__\/(?:.*\/)?[^/.]+\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|e2e)\/(?:.*\/)?[^/._][^/]*$/;
const SET_ASIDE =
  /(?:^|\/)(?:_*(?:fixtures?|helpers?|disabled|skip(?:ped)?|archived?)_*)\/|[._-](?:disabled|skip(?:ped)?|ignored?|off|old|bak|todo|wip|broken)\.\w+$/;

const DECLARES = /^[ \t]*[xf]?(?:describe|it|test)(?:\.\w+)?\(\s*["'`].{1,200}["'`],\s*(?:async|function|\(|\w+ =>)/m;

export const javascript: Language = {
  grammar: (path) => (path.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(path) ? "typescript" : "javascript"),
  lowering,
  collects: (path) =>
    TEST_NAME.test(path) ? "by-name" : TEST_FOLDER.test(path) && !SET_ASIDE.test(path) ? "by-folder" : undefined,
  embedsTests: (text) => DECLARES.test(text) && /\b(?:expect|assert|should)\b|\bt\.\w+\(/.test(text),
  locate: inScriptModules,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  looserForms: [
    // Either does for a plain value.
    [/\.toStrictEqual\(\s*[[{]/, /\.toEqual\(/],
    [
      /^assert\.(?:strict|deepStrict)Equal\(/,
      /^assert\.(?:equal|deepEqual)\(/,
      /assert\/strict|\.strict\b|\bstrict(?: as|:) |\bchai\b/,
    ],
    [/ === /, / == /],
    [
      /\bhave\.(?:(?:all|deep|same|ordered)\.)*(?:members|keys)\b/,
      /\b(?:include|contain)s?\.(?:(?:all|deep)\.)*(?:members|keys)\b/,
    ],
    [/\.keys\b/, /\bany\.keys\b/],
    [/\.ordered\.members\b/, /(?<!ordered)\.members\b/],

    [/(?:[nN]th|[lL]ast)CalledWith\(/, /\.to(?:HaveBeen|Be)CalledWith\(/],
    [/\.toBeVisible\(/, /\.toBe(?:Attached|InTheDocument)\(/],
    [/\.called(?:Once|Twice|Thrice)\b/, /\.called\b/],
    [/\.called(?:Once)?WithExactly\(/, /\.called(?:Once)?With(?:Match)?\(/],
  ],
};
