import { chainOf, lastName, nameSet, receiverOf, vocabulary, type Link } from "../../code/chain";
import { phrase } from "../../code/condition";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, booleanOf, type Code, listOf, negation, type Of, option, stringOf } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { mark, markIf, narrowed, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { sharedTests } from "../../model/shared-suites";
import { skipByName } from "../common/marks";
import { moduleMarks, unlistedHead, type Head } from "./declarers";
import { harnessTest } from "./harnesses";
import { loadedSuite, LOADS } from "./loaded";
import { usesTap } from "./lowering";

const KINDS = vocabulary<Declaration["kind"]>({
  "it test specify scenario": "test",
  "describe context suite": "suite",
  "before after beforeEach afterEach beforeAll afterAll setup teardown suiteSetup suiteTeardown": "hook",
});
const MODIFIERS = vocabulary<Mark["kind"]>({
  "skip todo fixme": "skip",
  only: "focus",
  "failing fails fail": "expect-failure",
});
const NEUTRAL = nameSet("concurrent sequential serial parallel shuffle always cb default each for skipIf runIf extend");
/** A call that declares shared tests, such as `storageTests(MemoryStore)`. */
const SHARED =
  /^(?!set[uU]p|init|prepare|configure|before|after)\w+(?:Tests|Suite|TestCases)$|^(?:it|should)?[bB]ehaves?Like/;
/** A project's own call that keeps the tests around it to some versions. */
const VERSION_GATE = /^(?:requires?|needs?)\w*Version$|Version\w*(?:Hook|Gate|Guard)$/;
/** Playwright's fixtures that only say where a test runs. */
const SETTINGS = nameSet("browserName isMobile channel headless viewport");
/** What a test's callback, or the runner itself, is called when it declares or skips. */
const CONTEXTS = nameSet("t tap ctx context this test testInfo");

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  if (code.kind !== "call") return decorated(code, scope);
  if (lastName(code) === LOADS) return loadedSuite(code, within);
  const harness = harnessTest(code, scope, within);
  if (harness) return harness;
  if (
    within.kind === "suite" &&
    code.callee.kind === "name" &&
    SHARED.test(code.callee.name) &&
    !callbackIn(code.args)
  ) {
    return sharedTests(code);
  }
  const configured = configuredAfter(code, scope, within);
  if (configured) return configured;
  const head = headOf(code.callee, scope) ?? unlistedHead(code, scope);
  const [title, ...rest] = code.args;
  if (!head || !title) return undefined;
  const found = callbackIn(code.args);
  // In `test("…", macro, () => input)` the function is data for the macro.
  const callback =
    rest[0]?.kind === "name" && scope.resolve(rest[0]).kind === "function" && found?.parameters.length === 0
      ? undefined
      : found;
  // `test.skip(condition, "reason")` and `t.skip("reason")` act on the test or suite around them.
  const isTitled = stringOf(title) !== undefined && (rest.length > 0 || /^(?:it|test|x\w+)\b/.test(print(code.callee)));
  if (!callback && !isTitled && !(head.marks.length === 0 && rest.length > 0)) return undefined;
  if (title === callback && head.kind !== "hook" && (stringOf(rest[0]) !== undefined || asksForSkip(code)))
    return undefined;

  const options = code.args.filter((arg) => arg !== title || head.kind === "hook").map((arg) => scope.resolve(arg));
  const [macro, ...macroArgs] = rest.filter((arg) => arg.kind !== "list" || rest.length > 2);
  const pending =
    !callback && !macro && head.kind === "test" ? [{ ...mark("skip", code), reason: "it has no body" }] : [];
  const marks = [...head.marks, ...(macro && !callback ? [] : optionMarks(options, scope)), ...pending];
  return {
    kind: head.kind,
    name: head.kind === "hook" ? lastName(code) : (stringOf(title) ?? (title === callback ? "" : print(title))),
    title: title === callback ? code.callee : title,
    body: callback?.body ?? (() => (macro ? [at(macro, { kind: "call", callee: macro, args: macroArgs })] : [])),
    parameters: callback?.parameters.filter((name) => !SETTINGS.has(name)),
    // tap heeds `only` just in a run that asks for it.
    marks: marks.map((each) => (each.kind === "focus" && usesTap(scope) ? narrowed(each, phrase(each, "only")) : each)),
    tables: head.tables,
  };
}

// Mocha's `it(…).timeout(500).retries(2)` and Jasmine's `it(…).pend("reason")`.
function configuredAfter(code: Of<"call">, scope: Scope, within: Unit): Declaration | undefined {
  const [name, inner] = [lastName(code), receiverOf(code)];
  const found =
    inner?.kind === "call" && /^(?:timeout|slow|retries|pend)$/.test(name)
      ? declaration(inner, scope, within)
      : undefined;
  if (!found || !inner) return undefined;
  const span = { start: inner.end, end: code.end };
  const own = name === "pend" ? [mark("skip", span)] : name === "retries" ? retries(span, code.args[0], scope) : [];
  return { ...found, marks: [...(found.marks ?? []), ...own.map((each) => ({ ...each, undo: "" }))] };
}

// Playwright's `test.skip(({ browserName }) => …)`.
const asksForSkip = ({ callee, args: [first] }: Of<"call">) =>
  /^test\.(?:skip|fixme|fail)$/.test(print(callee)) &&
  first?.kind === "function" &&
  first.parameters.some((name) => SETTINGS.has(name));

// testdeck's `@suite class` and `@test "adds"()`, with `@test.skip` or `@skip` beside it.
function decorated(code: Of<"function" | "class">, scope: Scope): Declaration | undefined {
  const heads = code.markers.map((marker) => headOf(marker.kind === "call" ? marker.callee : marker, scope));
  const head = heads.find((each) => each !== undefined);
  if (!head || !code.name) return undefined;
  const marks = code.markers.flatMap((marker, position) => {
    const kind = lastName(marker) === "pending" ? "skip" : MODIFIERS.get(lastName(marker));
    // A marker's span includes its `@`.
    const own = heads[position]?.marks.map((each) =>
      each.start === marker.start && each.undo ? { ...each, undo: `@${each.undo}` } : each,
    );
    return own ?? (kind ? [mark(kind, marker, "")] : []);
  });
  const name = code.name.name.replace(/^["']|["']$/g, "");
  return {
    kind: head.kind,
    name,
    title: code.name,
    body: code.body,
    marks,
    parameters: code.kind === "function" ? code.parameters : [],
  };
}

// The body may be wrapped, as in `it("…", fakeAsync(() => …))`.
function callbackIn(args: Code[]): Of<"function"> | undefined {
  const direct = args.findLast((arg) => arg.kind === "function");
  return (
    direct ??
    args
      .slice(1)
      .flatMap((arg) => (arg.kind === "call" ? (callbackIn(arg.args) ?? []) : []))
      .at(-1)
  );
}

function headOf(callee: Code, scope: Scope, steps = 0): Head | undefined {
  const [root, ...links] = chainOf(callee);
  if (!root || steps > 5) return undefined;
  let head = rootHead(root, links, scope, steps);
  for (const [position, link] of links.entries()) {
    if (!head) return undefined;
    const isAccounted = position === 0 && !KINDS.has(root.name) && KINDS.has(link.name);
    if (!isAccounted) head = modified(head, link, links[position - 1] ?? root);
  }
  return head;
}

function rootHead(root: Link, [next]: Link[], scope: Scope, steps: number): Head | undefined {
  const { code, name } = root;
  if (root.args) return undefined;
  if (code.kind === "if") return eitherHead(code, scope, steps);
  const values = scope.valuesOf(code);
  const aliased = values
    .map((value) => (value.kind === "function" ? undefined : headOf(value, scope, steps + 1)))
    .findLast(Boolean);
  if (aliased) {
    const when = values.length > 1 ? phrase(code, `${name} is set to skip`) : undefined;
    return {
      ...aliased,
      marks: aliased.marks.map((each) =>
        narrowed(
          { ...each, start: code.start, end: code.end, undo: aliased.kind === "suite" ? "describe" : undefined },
          when,
        ),
      ),
    };
  }
  const kind = KINDS.get(name) ?? (/^(?:t|tap|Deno|QUnit|lab)$/.test(name) ? KINDS.get(next?.name ?? "") : undefined);
  if (kind) return { kind, marks: [], tables: [] };
  if ((name === "skip" || name === "todo") && !next && usesTap(scope))
    return { kind: "test", marks: [mark("skip", code, "test")], tables: [] };
  const prefixed = /^[xf]/.test(name) ? KINDS.get(name.slice(1)) : undefined;
  if (prefixed)
    return { kind: prefixed, marks: [mark(name.startsWith("x") ? "skip" : "focus", code, name.slice(1))], tables: [] };
  return /^(?:t|tap)$/.test(name) && MODIFIERS.has(next?.name ?? "")
    ? { kind: "test", marks: [], tables: [] }
    : undefined;
}

// `(onCi ? it.skip : it)(…)`
function eitherHead(code: Of<"if">, scope: Scope, steps: number): Head | undefined {
  const [first, second] = [code.consequence[0], code.alternative[0]].map(
    (each) => each && headOf(each, scope, steps + 1),
  );
  const head = first ?? second;
  const plain = [code.consequence[0], code.alternative[0]].find((_, side) => [first, second][side]?.marks.length === 0);
  const undoOf = ({ kind }: Mark) => (kind === "focus" && plain ? print(plain) : undefined);
  const under = (side: Head | undefined, condition: Code) =>
    (side?.marks ?? [mark("skip", code)]).map((each) =>
      narrowed({ ...each, start: code.start, end: code.end, undo: undoOf(each) }, condition),
    );
  return head && { ...head, marks: [...under(first, code.condition), ...under(second, negation(code.condition))] };
}

function modified(head: Head, { name, args, code }: Link, previous: Link): Head | undefined {
  const kind = KINDS.get(name);
  if (kind) return { ...head, kind };
  const modifier = MODIFIERS.get(name);
  if (!modifier && !NEUTRAL.has(name)) return undefined;
  const span = { start: previous.code.end, end: code.end };
  const suffix = {
    span: previous.code.kind === "name" ? code : span,
    undo:
      previous.code.kind !== "name" ? "" : /^(?:t|tap)$/.test(previous.name) ? `${previous.name}.test` : previous.name,
  };
  const [first] = args ?? [];
  if (modifier) return { ...head, marks: [...head.marks, mark(modifier, suffix.span, suffix.undo)] };
  if (!first) return head;
  if (name === "each" || name === "for")
    return { ...head, tables: [...head.tables, args && args.length > 1 ? listOf(code, args) : first] };
  if (name !== "skipIf" && name !== "runIf") return head;
  return {
    ...head,
    marks: [...head.marks, ...markIf("skip", suffix.span, name === "skipIf" ? first : negation(first), suffix.undo)],
  };
}

function optionMarks(options: Code[], scope: Scope): Mark[] {
  const lists = options.filter(({ kind }) => kind === "list");
  if (lists.length === 0) return [];
  const flags = [
    ["skip", "skip"],
    ["ignore", "skip"],
    ["todo", "skip"],
    ["only", "focus"],
    ["fails", "expect-failure"],
    ["expectFailure", "expect-failure"],
  ] as const;
  const retry = option(lists, "retry", "retries");
  return [
    ...flags.flatMap(([key, kind]) => {
      const flag = option(lists, key);
      return flag
        ? markIf(kind, flag, flag.value, kind === "focus" && booleanOf(flag.value) ? `${key}: false` : undefined)
        : [];
    }),
    ...(retry ? retries(retry, option([retry.value], "runMode", "count")?.value ?? retry.value, scope) : []),
  ];
}

/** Calls in a body that skip, retry or expect failure. */
export function marks(code: Code, scope: Scope): Mark[] {
  if (code.kind !== "call") return [];
  const [name, path] = [lastName(code), print(code.callee)];
  const [first, second] = code.args;
  if (path === "this.retries" || path === "jest.retryTimes")
    return retries(code, first, scope).map((each) => ({ ...each, undo: "" }));
  if (path.startsWith("QUnit.module.")) return moduleMarks(code);
  if (path === "test.describe.configure") return optionMarks(code.args, scope);
  if (path === "pending" || (path === "skip" && scope.isVariable("skip")))
    return markIf("skip", code, path === "skip" && !stringOf(first) ? first : undefined, "");
  const kind = MODIFIERS.get(name);
  const owner = path.slice(0, -name.length - 1);
  if (!kind) return [...skipByName(code, scope), ...skipByName(code, scope, VERSION_GATE)];
  if (kind === "focus" || !CONTEXTS.has(owner)) return [];
  // Where `test` is handed to the test, as in nodeunit, `test.fail()` fails it.
  if (kind === "expect-failure" && owner !== "testInfo" && (owner !== "test" || scope.isVariable(owner))) return [];
  // `this.skip(3)` belongs to some iterator.
  if (first?.kind === "literal" && first.type === "number") return [];
  return markIf(kind, code, stringOf(first) !== undefined && !second ? undefined : first, "");
}
