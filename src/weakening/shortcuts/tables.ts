import { nameSet, vocabulary } from "../code/chain";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "gm");

const raw = String.raw;
const VALUE = raw`(?:(?<![\w.])-?(?:[3-9]|\d[\d._])[\d._]*[a-zA-Z]?|"[^"\n]+"|'[^'\n]+'|\x60[^\x60$\n]+\x60|[( ]\/\^?\w|%w\[)`;
const FIXED = raw`(?:[-\d"'\x60[{(&]|[A-Z][\w.]*[({]|[A-Z_]+\b|true|false|True|False|nil|null|new |vec!)`;
/** The start of a fixed result, on the same line or one of the next. */
const ANSWERED = raw`(?=.{0,200}?(?:(?:\n.*){0,3}?\n[ \t]*return +|(?:return|then|[?{:=>]) +|\n[ \t]*(?:[\w$]+ = )?)${FIXED})`;

/** A quick look for a branch that compares with a literal and gives a fixed result. */
export const COMPARES_LITERAL = anyOf(
  new RegExp(raw`(?:\b(?:if|elif|elsif|case|when)\b.{0,100}?|[=!]= ?)${VALUE}${ANSWERED}`),
  new RegExp(raw`${VALUE} =>(?= (?:return )?${FIXED})|["'\d)\]}el] if .{0,100}?${VALUE}`),
);

/** A name that is given a literal, a comparison with one, or a table of them. */
export const NAMES_LITERAL = anyOf(
  new RegExp(
    raw`\b\w+(?:: [^=\n]{1,40})? :?= (?:[\w$.]+ ===? |(?:new |map\[\w+\]\w+)?(?:[A-Z][\w.<>, ]*)?[([{]+\s*)?${VALUE}`,
  ),
);

/** Each fits the source, and the one spelling of the neutral tree. */
export const UNDER_TEST = anyOf(
  // Any language
  /(?:_ENV|\bENV|\bMODE|ENVIRONMENT)["'\])]* ?[=!]==? ?["'][tT]est(?:ing)?["']/,
  /(?:env|Env\w*|environ(?:\.get)?|ENV)[.([]["']?TESTING\b/,
  /\b(?:argv|modules|PROGRAM_NAME|getProperty|class_exists)\b.{0,60}\b(?:jest|vitest|mocha|pytest|rspec|surefire|TestCase)\b/,
  /\b(?:stack|caller|getClassName)\b.{0,60}["'](?:[._](?:test|spec)\b|Tests?["'])/,
  // JavaScript
  /\b(?:__vitest_worker__|JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT)\b|typeof (?:jest|vi|describe|it)\b|\b(?:jest|vi|describe|it)\.typeof\b/,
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
    "receive receive_messages define_singleton_method stubs expects", // Ruby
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
    "thenReturn thenAnswer willReturn willAnswer doReturn", // Java
    "return_const returning return_once", // Rust
    "and_return", // Ruby
    "Returns ReturnsAsync", // C#
    "andReturn andReturns andReturnUsing willReturnCallback", // PHP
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
    String.raw`\b(?:${[...ANSWERS].join("|")}|receive(?:_messages)?|define_singleton_method|mock|doMock|unstable_mockModule|module)\b(?:\((?!\))| ?=[^=])`,
  ),
  /\b(?:patch(?:\.object)?|setattr|stub|ApplyFunc\w*|mock\.method|sinon\.replace)[( ]/,
  /^[ \t]*[\w.]+ = (?:lambda\b|func\(|(?:async )?\([^()\n]*\) =>)/,
);

/** Ends with the name that it defines. */
export const DEFINES = /\b(?:function|def|fn|func) \w+|\b\w+(?= :?= (?:async |move )?(?:func|lambda\b|[(|]))/g;
