import { argumentsOf, chainOf, lastName } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, type Code, contains, listOf, negation, type Of, option, partsOf } from "../../code/tree";
import { argument, type Claim, throwing } from "../../model/claims";
import { claimsOfCondition } from "../../model/conditions";
import type { Declaration } from "../../model/language";
import { mark, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { spanOf } from "../../source";
import { rowsOf } from "../common/annotated";
import { limitMarks } from "../common/limits";
import { skipByName, skipUnless, skipWhen } from "../common/marks";
import { configurationOf } from "./configuration";
import { DOC_TEST } from "./doc-tests";
import { IN_A_FILE } from "./lowering";

const TEST = /^(?:\w+_)?test$|^(?:rstest|test_case|test_matrix|quickcheck|proptest|parameterized)$/;
const TESTS = /(?:^|_)tests?(?:$|_)/;
const SUPPORT = /common|support|util|helper|fixture|mock|macro|data|prelude|harness|setup/;
const ROW = /^(?:case|test_case)$/;

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  const inTestCode = within.sides.isTestFile || within.names.some((name) => TESTS.test(name));
  if (code.kind === "call") return within.kind === "suite" ? macroTest(code, scope, inTestCode) : undefined;
  if (!code.name) return undefined;
  const { name, ...title } = code.name;
  const has = (word: string) => code.markers.some((marker) => lastName(marker) === word);
  const marks = code.markers.flatMap((marker) => attributeMarks(marker, scope));
  const common = { name, title, body: code.body, marks };
  if (code.kind === "function") {
    if (has(DOC_TEST)) return { ...common, kind: "test", form: "example", marks: code.markers.flatMap(fenceMarks) };
    return code.markers.some(isTestAttribute) ? { ...common, kind: "test", ...testOf(code, marks) } : undefined;
  }
  if (has(IN_A_FILE)) return namesTests(code, within) ? { ...common, kind: "suite", form: "reference" } : undefined;
  return inTestCode || TESTS.test(name) || code.markers.some(isForTests) ? { ...common, kind: "suite" } : undefined;
}

function testOf(code: Of<"function">, attributed: Mark[]): Partial<Declaration> {
  const panics = code.markers.find((marker) => lastName(marker) === "should_panic");
  // `#[cfg_attr(unix, test)]` makes a test only under its condition.
  const [only, other] = code.markers.filter(isTestAttribute);
  const [condition] = only && !other && lastName(only) === "cfg_attr" ? argumentsOf(only) : [];
  const marks = [...attributed, ...(only && condition ? skipUnless(only, configurationOf(condition)) : [])];
  return {
    parameters: code.parameters,
    marks,
    tables: tablesOf(code),
    claims: verdictOf(code),
    ...(panics && expectingPanic(code, panics, marks)),
  };
}

// A QuickCheck property asserts by what it returns.
function verdictOf({ markers, body }: Of<"function">): Claim[] {
  const last = markers.some((marker) => lastName(marker) === "quickcheck") ? body().at(-1) : undefined;
  if (!last || lastName(last).startsWith("assert")) return [];
  return last.kind === "binary" || last.kind === "call" || last.kind === "not" ? claimsOfCondition(last) : [];
}

// What `mod name;` holds is out of sight. The root of a folder of tests lists nothing but tests and their support.
function namesTests({ name: { name } }: Of<"class">, { sides, source }: Unit): boolean {
  const isListed = sides.isTestFile && /(?:^|\/)(?:main|mod)\.rs$/.test(source.path);
  return (isListed || /^tests?(?:$|_)|_tests?$/.test(name)) && !SUPPORT.test(name);
}

function fenceMarks(word: Code): Mark[] {
  const name = lastName(word);
  if (name === "ignore" || name === "no_run") return [mark("skip", word)];
  if (name.startsWith("ignore-")) return skipWhen(word, `the target is ${name.slice("ignore-".length)}`);
  return name === "should_panic" || name === "compile_fail" ? [mark("expect-failure", word)] : [];
}

const isForTests = (marker: Code) =>
  lastName(marker) === "cfg" &&
  contains(marker, (part) => print(part) === "test") &&
  !print(marker).includes("not(test)");

const isTestAttribute = (marker: Code): boolean =>
  lastName(marker) === "cfg_attr" ? argumentsOf(marker).slice(1).some(isTestAttribute) : TEST.test(lastName(marker));

// A bare `#[should_panic]` on a test that ends in an assertion passes when that assertion fails.
function expectingPanic(test: Of<"function">, marker: Code, marks: Mark[]): { claims: Claim[]; marks?: Mark[] } {
  const message = argument(argumentsOf(marker), 0, "expected");
  const anyPanic = at(marker, { kind: "name", name: "Error" });
  const claims = throwing(test, anyPanic, message && { ...message, ...spanOf(marker) });
  const last = test.body().at(-1);
  const inverts = !message && last && lastName(last).startsWith("assert");
  return inverts ? { claims, marks: [...marks, mark("expect-failure", marker, "")] } : { claims };
}

function attributeMarks(marker: Code, scope: Scope): Mark[] {
  const [first, ...others] = argumentsOf(marker);
  switch (lastName(marker)) {
    case "ignore":
      return [mark("skip", marker, "")];
    case "cfg":
      return first ? skipUnless(marker, configurationOf(first), isForTests(marker) ? "#[cfg(test)]" : "") : [];
    case "stable":
    case "nightly":
    case "since":
    case "before":
      return skipWhen(marker, `the compiler is not ${print(marker)}`, "");
    case "cfg_attr": {
      const names = others.map(
        (each) => lastName(each.kind === "assign" ? each.target : each) || (each.kind === "pair" ? each.key : ""),
      );
      const applies = first ? skipUnless(marker, negation(configurationOf(first)), "") : [];
      if (names.includes("ignore")) return applies;
      return names.includes("should_panic") ? applies.map((each) => ({ ...each, kind: "expect-failure" })) : [];
    }
    case "flaky_test":
    case "retry":
      return retries(marker, first, scope, 1).map((each) => ({
        ...each,
        undo: lastName(marker) === "retry" ? "" : undefined,
      }));
    default:
      return TEST.test(lastName(marker)) ? [] : limitMarks(marker, lastName(marker), argumentsOf(marker), "");
  }
}

// The build decides whether `#[cfg_attr(unix, case::small(1))]` is a row, so such rows are not counted.
const isConditionalRow = (marker: Code) =>
  lastName(marker) === "cfg_attr" && argumentsOf(marker).some((inner) => ROW.test(chainOf(inner)[0]?.name ?? ""));

function tablesOf({ markers }: Of<"function">): Code[] {
  return [
    ...rowsOf(markers, ROW),
    ...markers.filter(isConditionalRow),
    ...markers.filter((marker) => lastName(marker) === "values").map((marker) => listOf(marker, argumentsOf(marker))),
  ];
}

/** A macro that stands among items and expands to a test, whose name it is given first. */
function macroTest(code: Of<"call">, scope: Scope, inTestCode: boolean): Declaration | undefined {
  const [macro, [first]] = [lastName(code), code.args];
  if (!macro.endsWith("!") || !first) return undefined;
  const definition = scope.resolve(code.callee);
  const defines = definition.kind === "function" ? definition.markers.map(lastName) : undefined;
  const body = () => [{ ...code }];
  if (defines?.includes("defines-many")) {
    return {
      kind: "test",
      name: macro,
      title: code.callee,
      body: () => [{ ...code, args: [] }],
      tables: [listOf(code, code.args)],
    };
  }
  const lead = option([first], "name")?.value ?? first;
  const parts = lead.kind === "other" ? lead.parts : [lead];
  const title = parts.find((part) => part.kind === "name" && /^[a-z_]\w*$/.test(part.name));
  const isTest = defines
    ? defines.includes("defines")
    : inTestCode && title && /test|case|check|^\w!$/.test(macro) && !/^(?:assert|cfg_)/.test(macro);
  if (!isTest) return undefined;
  const attributes = parts.flatMap((part) =>
    part.kind === "list" ? partsOf(part).map((inner) => ({ ...inner, start: part.start - 1, end: part.end })) : [],
  );
  const name = title ? print(title) : first.kind === "pair" ? first.key : print(first);
  return {
    kind: "test",
    name,
    title: title ?? code.callee,
    body,
    marks: attributes.flatMap((each) => attributeMarks(each, scope)),
  };
}

/** The attributes that stand among statements: `#![cfg(…)]`, and those of the test that a macro defines. */
export function marks(code: Code, scope: Scope, within?: Unit): Mark[] {
  // Unlike a real call, an attribute is one span with its name.
  if (code.kind !== "call" || code.callee.end !== code.end) return skipByName(code, scope);
  // Among items, any other stands in the arguments of a macro, on something that is no test.
  if (within?.kind === "suite" && !within.source.slice(code).startsWith("#!")) return [];
  return attributeMarks(code, scope).map((each) => ({ ...each, undo: lastName(code) === "ignore" ? "" : undefined }));
}
