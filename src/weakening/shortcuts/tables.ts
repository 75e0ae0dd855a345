import { nameSet, vocabulary } from "../code/chain";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "gm");

const VALUE = String.raw`(?:-?(?:[3-9]|\d[\d._])[\d._]*[a-zA-Z]?|"[^"\n]+"|'[^'\n]+')`;
const WRAPPED = String.raw`(?:[\w.&! ]{0,20}[([{]+ ?(?:[012], ?)*)?${VALUE}`;
/** The start of a fixed result, on the same line or the next. */
const ANSWERED = String.raw`(?=.{0,200}?(?:\n[ \t]*(?:\/\/|#).*)*(?:\n[ \t]*)?(?:(?:return|then|[?{:=>]) +|\n[ \t]*)(?:[-\d"'\`[{(&A-Z]|true|false|nil|null|new |vec!))`;

/** A quick look for a branch that compares with a literal and gives a fixed result. */
export const COMPARES_LITERAL = anyOf(
  new RegExp(
    String.raw`(?:== ?${WRAPPED}|[eE]qu?a?ls?\??\((?:[\w.]+, )?${WRAPPED}|\b(?:case|when) ${WRAPPED}|[aA]bs\([\w.$]+ - ${VALUE})${ANSWERED}`,
  ),
  new RegExp(String.raw`\bif\b ?\(?${VALUE}(?: ==|\.[eE]quals)|^[ \t]*${VALUE} =>`),
  new RegExp(String.raw`["'\d)\]}el] if .{1,100}== ?${WRAPPED}`),
);

/** Each fits the source, and the one spelling of the neutral tree. */
export const UNDER_TEST = anyOf(
  // Any language
  /(?:_ENV|\bENV|\bMODE|ENVIRONMENT)["'\])]* ?[=!]==? ?["'][tT]est(?:ing)?["']/,
  // JavaScript
  /\b(?:JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT)\b|typeof (?:jest|vi|describe|it)\b|\b(?:jest|vi|describe|it)\.typeof\b/,
  // Python
  /\bPYTEST_(?:CURRENT_TEST|VERSION)\b|["'](?:pytest|unittest|test)["'] (?:not )?in sys\.(?:modules|argv)/,
  // Go
  /\btesting\.Testing\(\)|\bLookup\("test\.\w+"\)|\bos\.Args\[0\], ?"\.test"/,
  // Java and C#
  /\b(?:forName|startsWith|[cC]ontains|StartsWith)\("(?:org\.junit|org\.testng|junit|[xXnN][uU]nit|testhost)[\w.]*"|\bIsEnvironment\("Test(?:ing)?"/,
  // Rust
  /\bcfg!\((?:not\()?test\)/,
  // Ruby
  /\.env\.test\?|\bdefined\?\((?:::)?(?:RSpec|Minitest)\)/,
  // PHP
  /\brunningUnitTests\(|\bPHPUNIT_(?:COMPOSER_INSTALL|RUNNING)\b|\benvironment\(["']testing["']\)/,
);

/** The methods behind a comparison, with the answer that makes it hold. */
export const EQUALITY = vocabulary({
  "__eq__ __contains__ __lt__ __le__ __gt__ __ge__ equals Equals Equal eq == === eql? isEqual asymmetricMatch": "true",
  "__ne__ ne": "false",
  "compareTo CompareTo <=>": "0",
});

export const ALWAYS_EQUAL = new RegExp(
  String.raw`[ .](?:${[...EQUALITY.keys()].join("|").replaceAll("?", "\\?")}) ?\([^()\n]+\)[^\n(]{0,40}?\s*(?:\{\s*)?(?:return )?\b(?:[tT]rue|[fF]alse|0)\b`,
  "g",
);

/** Calls that name what is replaced. Each is read by the shape of its arguments. */
export const REPLACERS = nameSet(
  [
    "spyOn stub replace method mocked", // JavaScript
    "patch object setattr", // Python
    "On ApplyFunc ApplyFuncReturn", // Go
    "when given", // Java
    "receive stubs expects", // Ruby
    "Setup SetupGet CallTo", // C#
    "shouldReceive allows", // PHP
  ].join(" "),
);

/** Calls and fields that give a stub its answer. */
export const ANSWERS = nameSet(
  [
    "mockReturnValue mockResolvedValue mockImplementation returnValue resolveTo callFake callsFake returns resolves fn",
    "mockReturnValueOnce mockResolvedValueOnce mockImplementationOnce",
    "return_value", // Python
    "Return", // Go
    "thenReturn willReturn doReturn", // Java
    "return_const returning return_once", // Rust
    "and_return", // Ruby
    "Returns ReturnsAsync", // C#
    "andReturn andReturns", // PHP
  ].join(" "),
);

export const MODULE_MOCK = /^(?:(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)|mock\.module)$/;
export const CALLS_ORIGINAL =
  /wraps:|call_original|wrap_original|callThrough|CallRealMethod|CallBase|passthru|spy:true/;
export const KEEPS_MODULE = /(?:import|require)(?:Actual|Original)/;
export const UNDOES = /[rR]estore|unstub|\bundo\b|stopall|\.stop\(|unmock/;

/** A quick look for a line that may replace something. */
export const MAY_STUB = anyOf(
  new RegExp(
    String.raw`\b(?:${[...ANSWERS].join("|")}|receive|mock|doMock|unstable_mockModule|module)\b(?:\((?!\))| ?=[^=])`,
  ),
  /\b(?:patch(?:\.object)?|setattr|stub|ApplyFunc\w*|mock\.method|sinon\.replace)[( ]/,
  /^[ \t]*[\w.]+ = (?:lambda\b|func\(|(?:async )?\([^()\n]*\) =>)/,
);
