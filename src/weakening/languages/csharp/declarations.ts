import { argumentsOf, lastName, receiverOf } from "../../code/chain";
import { phrase } from "../../code/condition";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { booleanOf, type Code, listOf, negation, option, positional, stringOf } from "../../code/tree";
import { argument, type Claim, equals, throwing } from "../../model/claims";
import type { Language } from "../../model/language";
import { mark, markIf, narrowed, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { annotated, rowsOf } from "../common/annotated";
import { skipByName, skipUnless, skipWhen, tagMarks } from "../common/marks";
import { limitMarks } from "../common/limits";
import { nameAt } from "../common/statements";
import { RETURNS } from "./lowering";

const TEST = /(?:Fact|Theory)(?:$|[A-Z])|^(?:\w*Test|\w*TestMethod\w*|TestCase|TestCaseSource|Property)$/;
const HOOK = /^(?:(?:OneTime)?(?:SetUp|TearDown)|(?:Test|Class|Assembly)(?:Initialize|Cleanup))$/;
const ROW = /^(?:Inline\w*Data|TestCase|DataRow|Arguments)$/;
const SOURCE = /^(?:MemberData|ClassData|TestCaseSource|ValueSource|DynamicData|Range)$/;
/** The frameworks' conditions, and a project's own attribute whose name says that it leaves tests out. */
const CONDITIONAL =
  /^(?:Platform|Culture|(?:OS|CI)Condition|ActiveIssue|OuterLoop)$|^(?:Skip(?!pable|Locals)|Ignore|Requires?(?!UnreferencedCode|DynamicCode|AssemblyFiles|PreviewFeatures|[SM]TA|Thread)[A-Z]|RunOn|Conditional)|[a-z]Skip|^M(?:in|ax)\w*Version|Only|LongRunning|Manual|Flaky|Quarantine|Explicit|Windows|Linux|Unix|Platform/;

export const declaration: Language["declaration"] = (code, scope, within) => {
  if (code.kind === "call") return undefined;
  if (code.kind === "function" && code.name && givesRows(code.name.name, within))
    return { kind: "helper", name: code.name.name, title: code.name, body: code.body, tables: [code] };
  // xUnit sets a test up in the constructor.
  if (code.kind === "function" && code.name && [within.names.at(-1), "InitializeAsync"].includes(code.name.name)) {
    return { kind: "hook", name: code.name.name, title: code.name, body: code.body, parameters: code.parameters };
  }
  const markers = code.markers.flatMap(opened);
  const found = annotated({ ...code, markers }, { test: TEST, hook: HOOK, marks: () => [] });
  if (!found || found.kind === "hook") return found;
  const marks = code.markers.flatMap((marker) => attributeMarks(marker, scope));
  if (found.kind === "suite")
    return {
      ...found,
      marks: [...marks, ...unregistered(code, within)],
      tables: rowsOf(
        markers.filter((marker) => positional(argumentsOf(marker)).length > 0),
        /^TestFixture$/,
      ),
    };
  return {
    ...found,
    marks: [...marks, ...compiledOut(code.markers)],
    tables: tablesOf(markers),
    claims: declaredClaims(code, markers),
    ...(markers.some((marker) => lastName(marker) === "override") && { form: "override" }),
  };
};

// The rows of a data class are compared where they stand, since the tests that name it may be in any file.
function givesRows(method: string, { bases, names, source, title }: Unit): boolean {
  if (method === names.at(-1)) return bases.includes("TheoryData");
  if (method === "GetData") return bases.some((base) => /DataAttribute$|DataSource$/.test(base));
  return (
    method === "GetEnumerator" &&
    /object\??\[\]|TheoryDataRow|TestCaseData/.test(source.slice(source.lineAt(title.start)))
  );
}

// MSTest finds a test only through a `[TestClass]`, which may also be one that inherits it.
function unregistered(suite: Code, { source }: Unit): Mark[] {
  const has = (code: Code, name: RegExp) => "markers" in code && code.markers.some((each) => name.test(lastName(each)));
  if (suite.kind !== "class" || has(suite, /TestClass|^(?:abstract|partial)$/)) return [];
  if (!suite.body().some((member) => has(member, /TestMethod$/))) return [];
  return skipWhen(suite.name, "no [TestClass] inherits from its class").map((each) => ({
    ...each,
    statement: source.linesOf({ start: suite.start, end: suite.name.end }),
  }));
}

/** The attributes in either branch of an `#if`. */
const opened = (marker: Code): Code[] =>
  marker.kind === "if" ? [...marker.consequence, ...marker.alternative].flatMap(opened) : [marker];

// An `#if` around the only attribute that makes a method a test.
function compiledOut(markers: Code[]): Mark[] {
  const declares = (codes: Code[]) => codes.flatMap(opened).some((marker) => TEST.test(lastName(marker)));
  const [only, other] = markers.filter((marker) => declares([marker]));
  if (only?.kind !== "if" || other || declares(only.consequence) === declares(only.alternative)) return [];
  const condition = declares(only.consequence) ? only.condition : negation(only.condition);
  return skipUnless(only.condition, condition).map((each) => ({
    ...each,
    statement: { start: only.start, end: only.end },
  }));
}

function attributeMarks(marker: Code, scope: Scope): Mark[] {
  if (marker.kind === "if") {
    const under = (codes: Code[], condition: Code) =>
      codes
        .flatMap((code) => attributeMarks(code, scope))
        .map((each) => narrowed({ ...each, undo: undefined }, condition));
    return [...under(marker.consequence, marker.condition), ...under(marker.alternative, negation(marker.condition))];
  }
  const [name, args] = [lastName(marker), argumentsOf(marker)];
  // Only an attribute with brackets of its own can be deleted alone.
  const undo = TEST.test(name) ? undefined : "";
  if (name === "Ignore" || name === "Explicit" || name === "Skip") return [mark("skip", marker, undo)];
  if (/^(?:Trait|Category|TestCategory)$/.test(name)) return tagMarks(marker, args, undo);
  if (ROW.test(name)) return settingMarks(args, scope).map((each) => ofRow(each, args));
  if (name.startsWith("Skippable")) return [...requirements(marker, args), ...settingMarks(args, scope)];
  const defined = scope.resolve(nameAt(marker, name));
  // An attribute of the project's own sets `Skip`: always, or under a condition.
  if (defined.kind === "class" && /\bSkip=/.test(print(defined)))
    return print(defined).includes("?{") ? skipWhen(marker, `[${name}] says so`, undo) : [mark("skip", marker, undo)];
  const own = name.startsWith("Retry")
    ? retries(marker, argument(args, 0, "maxRetries", "MaxRetries"), scope, 1).map((each) => ({ ...each, undo }))
    : CONDITIONAL.test(name)
      ? skipWhen(marker, `[${name}] says so`, undo)
      : limitMarks(marker, name, args).map((each) => ({ ...each, undo }));
  return [...own, ...(TEST.test(name) || SOURCE.test(name) || name === "TestFixture" ? settingMarks(args, scope) : [])];
}

// `[SkippableFact(Features.Tls | Features.Json)]` needs each of the two.
function requirements(marker: Code, args: Code[]): Mark[] {
  const needs = positional(args).flatMap((arg) => print(arg).replace(/[()]/g, "").split(" | "));
  return needs.flatMap((need) => skipWhen(marker, `${need} says so`));
}

function ofRow(original: Mark, args: Code[]): Mark {
  const row = positional(args).map(print).join(", ");
  return { ...narrowed(original, phrase(original, `the row is ${row}`)), row };
}

function settingMarks(args: Code[], scope: Scope): Mark[] {
  const settings = args.filter(({ kind }) => kind === "pair");
  const skip = option(settings, "Skip", "Ignore", "IgnoreReason", "IgnoreMessage", "Explicit");
  const value = skip && scope.resolve(skip.value);
  if (!skip || !value || print(value) === "null" || booleanOf(value) === false) return [];
  const condition = option(settings, "SkipWhen", "SkipUnless");
  if (condition)
    return skipWhen(
      skip,
      `${condition.key === "SkipUnless" ? "!" : ""}${stringOf(condition.value) ?? print(condition.value)}`,
    );
  // A reason that stands elsewhere may be null in some builds.
  return value.kind === "literal" ? [mark("skip", skip)] : skipWhen(skip, `${print(skip.value)} is set`);
}

function tablesOf(markers: Code[]): Code[] {
  const others = markers.flatMap((marker) => {
    const [name, args] = [lastName(marker), argumentsOf(marker)];
    if (/^(?:Combinatorial)?Values$/.test(name)) return [args.length > 0 ? listOf(marker, args) : marker];
    return SOURCE.test(name) ? [nameAt(marker, args.map(stringOf).find(Boolean) ?? print(marker))] : [];
  });
  return [...rowsOf(markers, ROW), ...others];
}

// NUnit compares what a test returns with the result that its row expects.
function declaredClaims(method: Code, markers: Code[]): Claim[] {
  const named = (name: RegExp) => markers.find((marker) => name.test(lastName(marker)));
  const error = named(/^ExpectedException$/);
  const rows = markers.some((marker) => lastName(marker) === RETURNS) ? named(/^Test(?:Case(?:Source)?)?$/) : undefined;
  return [
    ...(error ? throwing(method, argumentsOf(error)[0]) : []),
    ...(rows ? equals(method, [nameAt(rows, "ExpectedResult")]) : []),
  ];
}

/** Calls and errors that end a test as skipped, inconclusive or passed. */
export function marks(code: Code, scope: Scope): Mark[] {
  if (code.kind === "exit") {
    const error =
      code.how === "throw" && code.value
        ? `${lastName(receiverOf(code.value) ?? code.value)} ${lastName(code.value)}`
        : "";
    return /\b(?:Skip(?:Test)?|Ignore|(?:Assert)?Inconclusive)Exception\b/.test(error) ? [mark("skip", code, "")] : [];
  }
  const owner = receiverOf(code);
  if (!owner || owner.kind === "call") return skipByName(code, scope);
  const [first] = argumentsOf(code);
  const path = `${lastName(owner)}.${lastName(code)}`;
  if (/^(?:Assert\.(?:Skip|Ignore|Inconclusive|Pass)|Skip\.(?:Test|Always|Inconclusive))$/.test(path))
    return [mark("skip", code, "")];
  if (first && /^(?:Assert\.SkipWhen|Skip\.(?:If|When))$/.test(path)) return markIf("skip", code, first, "");
  if (first && /^(?:Assert\.SkipUnless|Skip\.(?:IfNot|Unless))$/.test(path)) return skipUnless(code, first, "");
  return /^(?:Skip|Assume)\./.test(path) ? skipWhen(code, `${print(code)} says so`) : skipByName(code, scope);
}
