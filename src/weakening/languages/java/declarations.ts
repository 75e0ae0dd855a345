import { argumentsOf, chainOf, lastName } from "../../code/chain";
import { print } from "../../code/print";
import { Scope } from "../../code/scope";
import { type Code, listOf, negation, type Of, option, stringOf } from "../../code/tree";
import { argument, type Claim, throwing } from "../../model/claims";
import type { Declaration } from "../../model/language";
import { mark, markIf, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { spanOf } from "../../source";
import { annotated } from "../common/annotated";
import { limitMarks } from "../common/limits";
import { skipByName, skipUnless, skipWhen, tagMarks } from "../common/marks";
import { isMessage } from "../common/matchers";
import { nameAt, textAt } from "../common/statements";

const TEST = /^(?:\w*Test|TestFactory|TestTemplate|Theory|Property|Example)$/;
// The rows that JUnit 4 gives to a whole class are compared once, where they stand.
const HOOK = /^(?:(?:Before|After)(?:Each|All|Class|Method|Test|Suite|Groups)?|Parameters)$/;
const CONDITIONAL =
  /^(?:Disabled?|Enabled|Skip|Ignore|Requires?|Assume|Only|RunIf|FailsOn)[A-Z]|^IfProfileValue$|Only$/;

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  if (code.kind === "call") return undefined;
  const has = (name: string) => code.markers.find((marker) => lastName(marker) === name);
  // Beside `@Test`, `@Parameters` names the values of a TestNG test.
  const hook = has("Parameters") && has("Test") ? /^$/ : HOOK;
  const found = annotated(code, { test: TEST, hook, marks: (marker) => annotationMarks(marker, scope) });
  if (!found) return argumentsProvider(code);
  if (found.kind === "hook") return has("Parameters") ? { ...found, tables: [code] } : found;
  const marks = [...(found.marks ?? []), ...undiscovered(code, within)];
  if (code.kind === "class") return { ...found, marks };
  const tables = code.markers.flatMap((marker) => tablesOf(marker, found.name));
  return {
    ...found,
    marks,
    tables,
    claims: expectedError(code, has("Test")),
    ...(has("Override") && { form: "override" }),
  };
}

// Its rows too are compared where they stand.
function argumentsProvider(code: Of<"function" | "class">): Declaration | undefined {
  if (code.kind !== "function" || code.name?.name !== "provideArguments") return undefined;
  return { kind: "helper", name: code.name.name, title: code.name, body: code.body, tables: [code] };
}

function undiscovered(code: Of<"function" | "class">, { parent, source }: Unit): Mark[] {
  const marker = (name: RegExp) => code.markers.find((each) => name.test(lastName(each)));
  if (code.kind === "function") {
    const hiding = marker(/^private$/);
    return hiding ? [{ ...mark("skip", hiding), reason: "a private method is not discovered" }] : [];
  }
  if (!parent || marker(/^(?:Nested|static|abstract)$/)) return [];
  const statement = source.linesOf({ start: code.start, end: code.name.end });
  return [{ ...mark("skip", code.name), statement, reason: "an inner class needs @Nested" }];
}

function annotationMarks(marker: Code, scope: Scope): Mark[] {
  const [name, args] = [lastName(marker), argumentsOf(marker)];
  if (/^(?:Disabled|Ignore)$/.test(name)) return [mark("skip", marker, "")];
  const own = scope.resolve(nameAt(marker, name));
  if (own.kind === "class")
    return own.markers
      .flatMap((each) => annotationMarks(each, new Scope()))
      .map((each) => ({ ...each, ...spanOf(marker), undo: TEST.test(name) ? undefined : "" }));
  if (CONDITIONAL.test(name)) return conditionMarks(marker, name, args);
  if (name === "EnumSource") return excludedRows(marker, args);
  if (/^(?:Tags?|Category)$/.test(name)) return tagMarks(marker, args, "");
  if (/(?:Expected(?:ToFail|Failure)|FailureExpected|KnownFailure|NotYetImplemented)$/.test(name))
    return [mark("expect-failure", marker, "")];
  if (/^(?:Retry|Flaky|RepeatedIfExceptions)/.test(name))
    return retries(marker, argument(args, 0, "value", "maxAttempts", "repeats"), scope, 1);
  return name === "Test"
    ? args.flatMap((arg) => (arg.kind === "pair" ? settingMarks(arg, scope) : []))
    : limitMarks(marker, name, args, "");
}

function excludedRows(marker: Code, args: Code[]): Mark[] {
  const [mode, names] = [option(args, "mode")?.value, option(args, "names")?.value];
  if (!mode || !names || lastName(mode) !== "EXCLUDE") return [];
  return (names.kind === "list" ? names.items() : [names]).flatMap((name) =>
    skipWhen(marker, `the row is ${print(name)}`),
  );
}

// Each system that `@DisabledOnOs` lists is one more reason to skip.
function conditionMarks(marker: Code, name: string, args: Code[]): Mark[] {
  const given = args.filter((arg) => arg.kind !== "pair" || !/reason/i.test(arg.key));
  const list = argument(given, 0, "value");
  const cases = name.startsWith("Disabled") && list?.kind === "list" ? list.items().map((item) => [item]) : [given];
  return cases.flatMap((each) => {
    const values = each.length > 0 ? `(${each.map(print).join(", ")})` : "";
    return skipWhen(marker, `@${name}${values} says so`, cases.length === 1 ? "" : undefined);
  });
}

// The settings of TestNG's `@Test`.
function settingMarks(setting: Of<"pair">, scope: Scope): Mark[] {
  const value = scope.resolve(setting.value);
  if (setting.key === "enabled") return skipUnless(setting, value);
  if (setting.key === "groups") return tagMarks(setting, [value]);
  if (setting.key === "retryAnalyzer") return retries(setting, undefined, scope);
  if (setting.key === "invocationCount" && print(value) === "0") return [mark("skip", setting)];
  return setting.key === "successPercentage" && print(value) !== "100" ? [mark("swallow", setting)] : [];
}

function expectedError(method: Code, test: Code | undefined): Claim[] {
  const args = test ? argumentsOf(test) : [];
  const given = option(args, "expected", "expectedExceptions")?.value;
  const types = given?.kind === "list" ? given.items() : [given];
  if (!given || !types[0]) return [];
  const claims = throwing(
    method,
    { ...types[0], ...spanOf(given) },
    option(args, "expectedExceptionsMessageRegExp")?.value,
  );
  return claims.map((claim) => (claim.aspect === "error" ? { ...claim, alternatives: types.length } : claim));
}

function tablesOf(marker: Code, method: string): Code[] {
  const [name, args] = [lastName(marker), argumentsOf(marker)];
  const listed = (code: Code | undefined) => (code?.kind === "list" ? code.items() : code ? [code] : []);
  const rows = (code: Code | undefined) => (code ? [listOf(code, listed(code))] : []);
  const provider = (code: Code) => nameAt(code, stringOf(code) ?? print(code));
  switch (name) {
    case "ValueSource":
      return rows(args[0]?.kind === "pair" ? args[0].value : undefined);
    case "CsvSource":
      return [...rows(argument(args, 0, "value")), ...listed(option(args, "textBlock")?.value).map(linesOf)];
    case "EnumSource":
      return option(args, "names") && !option(args, "mode") ? rows(option(args, "names")?.value) : [marker];
    case "NullSource":
    case "EmptySource":
    case "NullAndEmptySource":
      return [
        listOf(
          marker,
          (name.match(/Null|Empty/g) ?? []).map((row) => nameAt(marker, row)),
        ),
      ];
    case "MethodSource":
    case "FieldSource":
      return listed(argument(args, 0, "value") ?? textAt(marker, method)).map(provider);
    default:
      return name.endsWith("Source") ? [marker] : listed(option(args, "dataProvider")?.value).map(provider);
  }
}

function linesOf(block: Code): Code {
  const lines = [...(stringOf(block) ?? "").matchAll(/^[ \t]*([^#\s].*)/gm)];
  const rows = lines.map(({ 0: line, 1: row = "", index }) => {
    const end = block.start + '"""'.length + index + line.length;
    return textAt({ start: end - row.length, end }, row.replace(/\s+/g, " "));
  });
  return listOf(block, rows);
}

/** Assumptions, and the errors that end a test as skipped. */
export function marks(code: Code, scope: Scope): Mark[] {
  if (code.kind === "exit") {
    const isSkip =
      code.how === "throw" &&
      code.value &&
      /^(?:Skip|AssumptionViolated|TestAborted)Exception$/.test(lastName(code.value));
    return isSkip ? [mark("skip", code, "")] : [];
  }
  if (code.kind !== "call") return [];
  const name = lastName(code);
  if (name === "abort" && /^(?:Assumptions\.)?abort$/.test(print(code.callee))) return [mark("skip", code, "")];
  const condition = code.args.find((arg) => !isMessage(arg));
  if (name === "assumeTrue" && condition) return skipUnless(code, condition);
  if (name === "assumeFalse" && condition) return skipUnless(code, negation(condition));
  if (name === "assumingThat" && condition) return markIf("skip", code, negation(condition));
  const isAssumption = chainOf(code).some((link) => link.args && /^assume(?:$|[A-Z](?!ole))/.test(link.name));
  return isAssumption ? skipWhen(code, `${print(code)} does not hold`) : skipByName(code, scope);
}
