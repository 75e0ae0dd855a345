import { argumentsOf, lastName, nameSet } from "../../code/chain";
import { allOf, phrase } from "../../code/condition";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, booleanOf, type Code, listOf, negation, type Of, option, positional, stringOf } from "../../code/tree";
import { argument } from "../../model/claims";
import type { Declaration } from "../../model/language";
import { mark, markIf, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { spanOf } from "../../source";
import { limitMarks } from "../common/limits";
import { skipByName, skipWhen } from "../common/marks";
import { overrides } from "../common/overrides";
import { nameAt } from "../common/statements";

const HOOKS = /^(?:async)?(?:set_?up|tear_?down)(?:_?(?:class|module|method|function))?$/i;
const PLUGIN_HOOKS =
  /^pytest_(?:collect|ignore_collect|pycollect|runtest|pyfunc|make_collect|sessionfinish|report_teststatus|generate_tests)/;
const SKIP_CALLS = nameSet("pytest.skip pytest.xfail skip xfail self.skipTest cls.skipTest");
/** A decorator defined out of sight, whose name says that it leaves tests out. */
const SOUNDS_CONDITIONAL =
  /^(?:skip|requires?_?[A-Z_]|needs_|only_?(?:on|if|for|py)|not_?(?:on|windows|py)|run_?(?:only|if)|disable|expectedFailure)|_?[oO]nly$/;

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  // Runners do not collect what a function defines.
  if (code.kind === "call" || !code.name || within.kind !== "suite") return undefined;
  const { name } = code.name;
  const common = {
    name,
    title: code.name,
    body: code.body,
    marks: code.markers.flatMap((marker) => markerMarks(marker, scope)),
    tables: code.markers.flatMap((marker) => tablesOf(scope.resolve(marker))),
    uses: code.markers,
    replaceable: true,
  };
  if (code.kind === "class") {
    const isProduction = !within.sides.isTestFile && !within.source.slice(code).includes("def test_");
    return isProduction ? undefined : { ...common, kind: "suite", marks: [...common.marks, ...uncollected(code)] };
  }
  const fixture = code.markers.find((marker) => lastName(marker) === "fixture");
  if (PLUGIN_HOOKS.test(name)) return { ...common, kind: "hook", form: "plugin" };
  if (HOOKS.test(name) || (fixture && option(argumentsOf(fixture), "autouse"))) return { ...common, kind: "hook" };
  const params = fixture && option(argumentsOf(fixture), "params");
  if (params) return { ...common, kind: "helper", parameters: code.parameters, tables: [params.value] };
  if (fixture || !/^(?:test|runTest$)/.test(name)) return undefined;
  const fixtures = code.parameters.map((parameter) => at(common.title, { kind: "name", name: parameter }));
  const isDefined = (each: Code) => scope.resolve(each).kind === "function";
  return {
    ...common,
    kind: "test",
    parameters: code.parameters,
    uses: [...code.markers, ...fixtures.filter(isDefined)],
    ...(overrides(code, within, () => isStub(code, scope)) && { form: "override" }),
  };
}

// Nothing marks an override. A test that does nothing, in a class that inherits tests, is there to replace one.
function isStub({ body }: Of<"function">, scope: Scope): boolean {
  const [only, other] = body();
  return !only || (!other && (only.kind === "literal" || print(only) === "..." || marks(only, scope).length > 0));
}

// Runners collect `Test…` classes and subclasses of TestCase; any other class runs only as somebody's base.
function uncollected({ name, bases }: Of<"class">): Mark[] {
  const isCollected = name.name.startsWith("Test") || bases.some((base) => print(base) !== "object");
  return isCollected || /Mixin|Base|Common|Tests$/.test(name.name)
    ? []
    : [{ ...mark("skip", name), when: phrase(name, "no test class inherits from it"), reason: "it is not collected" }];
}

function tablesOf(marker: Code): Code[] {
  const args = argumentsOf(marker);
  const name = lastName(marker);
  if (name === "data" || (/^(?:named_)?parameters$/.test(name) && args.length > 1)) return [listOf(marker, args)];
  const table =
    name === "parametrize"
      ? argument(args, 1, "argvalues")
      : /^(?:expand|parameterized)$/.test(name)
        ? args[0]
        : undefined;
  return table ? [table] : [];
}

/** The marks of a decorator, or of a value given to `pytestmark` or `marks=`. */
function markerMarks(marker: Code, scope: Scope): Mark[] {
  // A project's own decorator is read where it is defined, and is known by its name besides.
  const code = scope.resolve(marker).kind === "function" ? marker : scope.resolve(marker);
  const marks = code.kind === "list" ? code.items().flatMap((item) => markerMarks(item, scope)) : ownMarks(code, scope);
  return marks.map((each) => (each.row ? each : { ...each, ...spanOf(marker), undo: "" }));
}

function ownMarks(code: Code, scope: Scope): Mark[] {
  const callee = code.kind === "call" ? scope.resolve(code.callee) : code;
  const name = lastName(callee) || lastName(code);
  const args = argumentsOf(code);
  const given = argument(args, 0, "condition");
  // pytest evaluates a condition that is a string.
  const condition =
    given && stringOf(given) !== undefined ? at(given, { kind: "name", name: stringOf(given) ?? "" }) : given;
  switch (name) {
    case "skip":
    case "SkipTest":
    case "nottest":
      return [mark("skip", code)];
    case "skipif":
    case "skipIf":
      return markIf("skip", code, condition);
    case "skipUnless":
      return markIf("skip", code, condition && negation(condition));
    case "xfail":
      return markIf(booleanOf(option(args, "run")?.value) === false ? "skip" : "expect-failure", code, condition);
    case "expectedFailure":
      return [mark("expect-failure", code)];
    case "only":
      return print(callee).includes("mark.") ? [mark("focus", code)] : [];
    case "flaky":
    case "retry":
      return retries(code, argument(args, 0, "reruns", "retries", "max_runs", "tries"), scope);
    case "parametrize":
      return rowMarks(scope.resolve(argument(args, 1, "argvalues") ?? code), scope);
    case "usefixtures":
      return args.flatMap((arg) => skippingFixture(code, stringOf(arg) ?? "", scope));
    default:
      if (/^(?:retry|rerun|flaky)_/.test(name)) return retries(code, undefined, scope);
      return scope.resolve(callee).kind === "function" ? [] : projectMarks(code, name, args);
  }
}

const skippingFixture = (span: Code, name: string, scope: Scope) =>
  /^skip_(?:if|on|unless|when|without)_/.test(name) && scope.valuesOf(nameAt(span, name)).length === 0
    ? skipWhen(span, `${name} decides so`)
    : [];

function projectMarks(code: Code, name: string, args: Code[]): Mark[] {
  const limits = limitMarks(code, name, args);
  return limits.length === 0 && SOUNDS_CONDITIONAL.test(name) ? skipWhen(code, `${name} decides so`) : limits;
}

function rowMarks(table: Code, scope: Scope): Mark[] {
  return (table.kind === "list" ? table.items() : []).flatMap((row) => {
    // Before `param`, a row was wrapped in its marker.
    if (row.kind === "call" && /^(?:skip(?:if)?|xfail)(?:$|_)/.test(lastName(row))) return wrappedRow(row);
    const given =
      lastName(row) === "param"
        ? option(
            argumentsOf(row).filter(({ kind }) => kind === "pair"),
            "marks",
          )
        : undefined;
    if (!given) return [];
    const values = positional(argumentsOf(row)).map(print).join(", ");
    const when = (each: Mark) => allOf(phrase(row, `the row is ${values}`), each.when);
    return markerMarks(given.value, scope).map((each) => ({
      ...each,
      ...spanOf(given),
      undo: undefined,
      row: values,
      when: when(each),
    }));
  });
}

function wrappedRow(code: Of<"call">): Mark[] {
  const inner = (each: Code): Code =>
    each.kind === "call" && /skip|xfail/.test(lastName(each))
      ? inner(positional(each.args).at(-1) ?? each.callee)
      : each;
  const row = print(inner(code));
  return [{ ...mark("skip", code), row, when: phrase(code, `the row is ${row} && ${lastName(code)} decides so`) }];
}

/** Statements that skip: calls, `raise SkipTest`, `pytestmark = …` and `__test__ = False`. */
export function marks(code: Code, scope: Scope, within?: Unit): Mark[] {
  if (code.kind === "exit")
    return code.value && /^Skip(?:Test|ped)$/.test(lastName(code.value)) ? [mark("skip", code, "")] : [];
  if (code.kind === "assign") {
    const target = print(code.target);
    if (within?.form === "plugin" && /^items\[:\] *=[^]* if /.test(within.source.slice(code)))
      return skipWhen(code, "the hook leaves it out", "");
    if (target === "__test__") return markIf("skip", code, negation(code.value), "");
    return target === "pytestmark"
      ? markerMarks(code.value, scope).map((each) => ({ ...each, ...spanOf(code), undo: undefined }))
      : [];
  }
  if (code.kind !== "call") return [];
  const name = lastName(code);
  if (SKIP_CALLS.has(print(code.callee)) && scope.resolve(code.callee).kind !== "function")
    return [mark("skip", code, "")];
  if (name === "importorskip") return skipWhen(code, `${code.args[0] ? print(code.args[0]) : "a module"} is missing`);
  if (/^(?:hypothesis\.)?assume$/.test(print(code.callee))) return skipWhen(code, `${print(code)} does not hold`);
  // A function that builds a marker is a decorator that skips.
  if (within?.kind === "helper" && /\bmark\.(?:skip|xfail)\w*$|^unittest\.skip\w*$/.test(print(code.callee)))
    return ownMarks(code, scope);
  // `request.applymarker(mark)`, and a decorator applied by hand as in `skipif(…)(test)`.
  const applied = /^(?:add_marker|applymarker)$/.test(name)
    ? code.args[0]
    : code.callee.kind === "call" && within?.kind !== "suite"
      ? code.callee
      : undefined;
  return applied
    ? markerMarks(applied, scope).map((each) => ({ ...each, ...spanOf(code), undo: undefined }))
    : skipByName(code, scope);
}
