import { argumentsOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, type Code, listOf, type Of, stringOf } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { mark, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { mentions } from "../../model/words";
import { skipByName, skipUnless, skipWhen, tagMarks } from "../common/marks";
import { callAt, nameAt } from "../common/statements";
import { isRuledOut } from "./platforms";

const GINKGO = vocabulary<Declaration["kind"]>({
  "Describe Context When DescribeTable DescribeTableSubtree": "suite",
  "It Specify Entry": "test",
  "BeforeEach JustBeforeEach BeforeAll BeforeSuite AfterEach JustAfterEach AfterAll AfterSuite": "hook",
});
const HOOKS = /^(?:TestMain|(?:Setup|TearDown)(?:Suite|Test|SubTest)|BeforeTest|AfterTest)$/;

/** Helpers that skip the test which they are given. */
const SKIPS = /^(?:[mM]aybeS|[sS])kip(?:[A-Z]|$)|OrSkip$|^(?:[mM]ark)?Flaky$|^[mM]in(?:imum)?\w+Version$/;
/** Helpers that skip if something is missing. One that is given more than the test is an assertion. */
const NEEDS = /^(?:[rR]equires?|[nN]eeds?|[mM]ustHave)[A-Z]/;

/** Whether code is what a `*testing.T` is usually called. */
export const isTester = (code: Code | undefined) =>
  code !== undefined && /^(?:[tbf]\d?|t[bt]|[a-z]?t|test|T|[a-z]+T|GinkgoTB?)$/.test(lastName(code));

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  if (code.kind === "call") return subtest(code) ?? spec(code, scope);
  if (code.kind === "class" || !code.name) return undefined;
  const { name } = code.name;
  const common = { name, title: code.name, body: code.body, parameters: code.parameters };
  if (name === "TestMain" && !code.body().some((each) => mentions(print(each), code.parameters[0] ?? "")))
    return { ...common, kind: "hook", marks: [{ ...mark("skip", code.name), reason: "it never runs them" }] };
  if (HOOKS.test(name)) return { ...common, kind: "hook" };
  // A suite that other packages run hands its tests what they test.
  const isShared = code.parameters[0] === "t" && !within.source.path.endsWith("_test.go");
  // An example with no expected output is compiled, but not run.
  const runs = name.startsWith("Example")
    ? code.body().some((last) => lastName(last).startsWith("go:"))
    : /^(?:Test|Fuzz)(?![a-z])/.test(name) && (code.parameters.length <= 1 || isShared);
  return runs ? { ...common, kind: "test" } : undefined;
}

// A subtest whose name is computed or empty runs a table's rows, and is read as part of the test that holds the table.
function subtest(code: Of<"call">): Declaration | undefined {
  const [title, action] = code.args;
  const name = stringOf(title);
  if (lastName(code) !== "Run" || !name || !title || !action || code.args.length > 2) return undefined;
  const callback = action.kind === "function" ? action : undefined;
  const owner = receiverOf(code);
  const isSuite = callback?.parameters.length === 0 && /^(?:s|ts|\w*[sS]uite)$/.test(owner ? print(owner) : "");
  if (!isSuite && !isTester(owner) && callback?.parameters.join() !== "t") return undefined;
  const delegation =
    action.kind === "call" ? action : at(action, { kind: "call", callee: action, args: [nameAt(action, "t")] });
  return {
    kind: "test",
    name,
    title,
    body: callback?.body ?? (() => [delegation]),
    parameters: callback?.parameters,
  };
}

function spec(code: Of<"call">, scope: Scope): Declaration | undefined {
  const { callee, args } = code;
  const [name, owner] = [lastName(callee), receiverOf(code)];
  const prefix = GINKGO.has(name) ? "" : (/^[FPX]/.exec(name)?.[0] ?? "");
  const plain = name.slice(prefix.length);
  const kind = GINKGO.get(plain);
  const [title] = args;
  if (!kind || !title || (owner && !/^(?:g|ginkgo\w*)$/.test(print(owner)))) return undefined;
  const callback = args.find((arg) => arg.kind === "function");
  if (!callback && kind !== "test") return undefined;
  const word = { start: callee.end - name.length, end: callee.end };
  const isEmpty = !callback && args.length === 1 && plain !== "Entry";
  return {
    kind,
    name: kind === "hook" ? name : (stringOf(title) ?? print(title)),
    title: kind === "hook" ? callee : title,
    body: () => specBody(plain, code, callback),
    parameters: callback?.parameters,
    marks: [
      ...(prefix ? [mark(prefix === "F" ? "focus" : "skip", word, plain)] : []),
      ...(isEmpty ? [{ ...mark("skip", code), reason: "it has no body" }] : []),
      ...args.flatMap((arg, position) =>
        // A decorator is deleted together with the comma before it.
        decoratorMarks(arg, scope).map((each) => ({ ...each, start: args[position - 1]?.end ?? arg.start, undo: "" })),
      ),
    ],
  };
}

// A table is a suite of its entries, and of one test that holds the checks which they share.
function specBody(name: string, code: Of<"call">, callback: Of<"function"> | undefined): Code[] {
  if (!callback || name === "Entry") return [listOf(code, code.args.slice(1))];
  if (!name.startsWith("DescribeTable")) return callback.body();
  const shared = callAt(callback, name === "DescribeTable" ? "It" : "Context", [...code.args.slice(0, 1), callback]);
  return [shared, ...code.args.filter((arg) => lastName(arg).endsWith("Entry"))];
}

function decoratorMarks(code: Code, scope: Scope): Mark[] {
  const name = code.kind === "member" && !/^(?:g|ginkgo\w*)$/.test(print(code.object)) ? "" : lastName(code);
  if (name === "Pending" || name === "Focus") return [mark(name === "Focus" ? "focus" : "skip", code)];
  if (name === "Label") return tagMarks(code, argumentsOf(code));
  return name === "FlakeAttempts" ? retries(code, argumentsOf(code)[0], scope, 1) : [];
}

/** The skip of a helper that is given the test, and is defined out of sight. */
function helperSkips(code: Of<"call">, scope: Scope): Mark[] {
  const name = lastName(code);
  const isSkip =
    SKIPS.test(name) ||
    /^(?:skip|flaky\w*)\./.test(print(code.callee)) ||
    (NEEDS.test(name) && (code.args.length === 1 || (name.endsWith("Version") && code.args.length === 2)));
  return isSkip && !scope.lookUp(name) ? skipWhen(code, `${print(code.callee)} decides so`) : [];
}

export function marks(code: Code, scope: Scope, within?: Unit): Mark[] {
  if (code.kind !== "call") return [];
  const [name, owner, [first]] = [lastName(code), receiverOf(code), code.args];
  if (name === "go:build" && first)
    return skipUnless(code, first).filter(({ when }) => !when || !isRuledOut(print(when), within?.source.path ?? ""));
  if (name === "Exit") return scope.isVariable("m") && first && print(first) === "0" ? [mark("skip", code, "")] : [];
  if (isTester(first)) return helperSkips(code, scope);
  if (!/^Skip(?:f|Now)?$/.test(name)) return skipByName(code, scope);
  const isGinkgo = owner ? /^ginkgo/.test(print(owner)) : scope.resolve(code.callee).kind !== "function";
  return isTester(owner) || isGinkgo || stringOf(first) !== undefined ? [mark("skip", code, "")] : [];
}
