import type { Language } from "../../model/language";
import { inRubyFiles } from "../../resolve/locate";
import { assertion, fails, wildcard } from "./assertions";
import { declaration, marks } from "./declarations";
import { withEvaluatedTests } from "./evaluated";
import { lowering } from "./lowering";

export const ruby: Language = {
  grammar: () => "ruby",
  lowering,
  respell: withEvaluatedTests,
  collects: (path) =>
    /_(?:spec|test)\.rb$|(?:^|\/)(?:test|spec)_(?!helper)[^/]+\.rb$/.test(path) ? "by-name" : undefined,
  embedsTests: (text) =>
    /^[ \t]*(?:(?:RSpec\.)?shared_examples|RSpec\.describe\b)/m.test(text) ||
    (/^[ \t]*def test_/m.test(text) && /^[ \t]*assert_\w/m.test(text)),
  locate: inRubyFiles,
  declaration,
  marks,
  assertion,
  fails,
  wildcard,
  // The failures of test-unit are standard errors, unlike those of RSpec and Minitest.
  failureTypes: /^\.?(?:Exception|StandardError)$/,
  looserForms: [
    [
      /(?:have|assert)_(?:css|selector|xpath|link|field)\b[^]*\b(?:text|count|with|href): /,
      /^(?![^]*(?:\b(?:text|count|with|href): |\.text\b))[^]*(?:have|assert)_(?:css|selector|xpath|link|field)\b/,
    ],
    [/assert_same\b/, /assert_equal\b/],
    [/instance_of\b|\.class\b/, /kind_of\b|\bbe_an?\b/],
    [/\.(?:once|twice|exactly)\b/, /\.at_(?:least|most)\b/],
  ],
};
