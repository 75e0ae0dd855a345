import { argumentsOf, chainOf, lastName, type Link, vocabulary } from "../../code/chain";
import { print, printAll } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, type Code, listOf, type Of, stringOf } from "../../code/tree";
import { type Claim, throwing } from "../../model/claims";
import type { Declaration } from "../../model/language";
import { mark, markIf, retries } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { limitMarks } from "../common/limits";
import { skipByName, skipOnVersions, skipWhen, tagMarks } from "../common/marks";
import { overrides } from "../common/overrides";
import { expectedError, THE_TEST } from "./assertions";

const PEST = vocabulary<Declaration["kind"]>({
  "it test todo": "test",
  describe: "suite",
  "beforeEach afterEach beforeAll afterAll": "hook",
});

// The names of methods are not case-sensitive.
const HOOK = /^(?:setUp|tearDown)|^(?:[sS]etup|SetUp|[tT]eardown|TearDown)(?:BeforeClass|AfterClass)?$/;

export function declaration(
  code: Of<"call" | "function" | "class">,
  scope: Scope,
  within: Unit,
): Declaration | undefined {
  if (code.kind === "call") return ofPest(code);
  if (!code.name) return undefined;
  const { name } = code.name;
  const common = {
    name,
    title: code.name,
    body: code.body,
    marks: code.markers.flatMap((each) => markerMarks(each, scope)),
  };
  if (code.kind === "class") return { ...common, kind: "suite" };
  const marked = (pattern: RegExp) => code.markers.filter((marker) => pattern.test(lastName(marker)));
  if (HOOK.test(name) || marked(/^(?:before|after)(?:Class)?$/i).length > 0) return { ...common, kind: "hook" };
  const isExample = /^its?_/.test(name) && within.bases.some((base) => /Behavior$|Spec$/.test(base));
  if (!name.startsWith("test") && !isExample && marked(/^test$/i).length === 0) return sharedProvider(code, within);
  if (marked(/^(?:private|protected)$/).length > 0) return undefined;

  const providers = marked(/^dataProvider$/i).map((marker) =>
    at(marker, { kind: "name", name: stringOf(argumentsOf(marker)[0]) ?? "" }),
  );
  const rows = marked(/^TestWith$/);
  const inline = rows.length > 0 ? [listOf({ start: code.start, end: code.name.start }, rows)] : [];
  const claims = marked(/^expectedException/).flatMap((marker) => {
    const [text] = argumentsOf(marker);
    const type = at(marker, { kind: "name", name: stringOf(text)?.replace(/^.*\\/, "") ?? "" });
    return (
      expectedError(
        lastName(marker).replace("expected", "expect"),
        lastName(marker) === "expectedException" ? [type] : argumentsOf(marker),
      ) ?? []
    );
  });
  const isAbstract = /\babstract +class\b/.test(within.source.slice(within.source.lineAt(within.title.start)));
  const tables = [...providers, ...inline];
  const isStub = () => code.body().every((each) => marks(each, scope).length > 0);
  return {
    ...common,
    kind: "test",
    parameters: code.parameters,
    tables,
    isAbstract,
    claims,
    ...(overrides(code, within, isStub) && { form: "override" }),
  };
}

// The rows of a provider that serves the tests of other files are compared where they stand.
function sharedProvider(code: Of<"function">, { source }: Unit): Declaration | undefined {
  const isNamed = /^provide[A-Z]|(?:Provider|Examples)$/.test(code.name?.name ?? "");
  if (!code.name || !isNamed || code.parameters.length > 0 || /dataProvider/i.test(source.text)) return undefined;
  return { kind: "helper", name: code.name.name, title: code.name, body: code.body, tables: [code] };
}

function markerMarks(marker: Code, scope: Scope): Mark[] {
  const name = lastName(marker);
  const args = argumentsOf(marker);
  if (/^retry(?:Attempts)?$/i.test(name)) return retries(marker, args[0], scope);
  if (/^group$/i.test(name)) return tagMarks(marker, args);
  if (!/^requires/i.test(name)) return /^[A-Z]/.test(name) ? limitMarks(marker, name, args) : [];
  const requirement = [name.slice("requires".length), ...args.map((arg) => stringOf(arg) ?? print(arg))]
    .join(" ")
    .trim();
  return skipUnlessMet(marker, requirement);
}

const OPPOSITES = vocabulary({ ">=": "<", ">": "<=", "<=": ">", "<": ">=" });

function skipUnlessMet(marker: Code, requirement: string): Mark[] {
  const [, subject, operator = ">=", version] = /^([\w -]*?\w)(?: ?([<>]=?) ?| )(\d[\w.-]*)$/.exec(requirement) ?? [];
  return subject && version
    ? skipOnVersions(marker, subject, OPPOSITES.get(operator) ?? "<", version)
    : skipWhen(marker, `${requirement} is missing`);
}

// `it("…", function () { … })->with(rows)->skip()`
function ofPest(code: Of<"call">): Declaration | undefined {
  const links = chainOf(code);
  const [root, ...modifiers] = links;
  const kind = root?.args && PEST.get(root.name);
  const [title, rows] = root?.args ?? [];
  if (root?.name === "dataset" && title && rows)
    return { kind: "helper", name: stringOf(title) ?? root.name, title, body: () => [], tables: [rows] };
  if (!root || !kind || !title) return undefined;
  const callback = root.args?.find((arg) => arg.kind === "function");
  const argsOf = (name: string) => modifiers.flatMap((link) => (link.name === name ? [link.args ?? []] : []));
  // The body may be built by a call, as in `test("…", withDatabase(…))`.
  const others = [...(root.args?.slice(1) ?? []), ...modifiers.flatMap(({ args }) => args ?? [])];
  const isBodiless =
    !callback && modifiers.length + others.length === 0 ? [{ ...mark("skip", code), reason: "it has no body" }] : [];
  return {
    kind,
    name: stringOf(title) ?? root.name,
    title: title === callback ? { start: code.start, end: title.start } : title,
    body: callback?.body ?? (() => others),
    parameters: callback?.parameters,
    marks: [
      ...modifiers.flatMap((link, position) => pestMarks(link, links[position]?.code.end ?? code.start)),
      ...isBodiless,
    ],
    tables: argsOf("with").flat(),
    claims: argsOf("throws").flatMap(pestError),
  };
}

function pestError([first, second]: Code[]): Claim[] {
  return stringOf(first) === undefined ? throwing(THE_TEST, first, second) : throwing(THE_TEST, undefined, first);
}

function pestMarks({ name, args = [], code }: Link, start: number): Mark[] {
  const span = { start, end: code.end };
  const [first] = args;
  if (name === "only") return [mark("focus", span, "")];
  if (name === "fails") return [mark("expect-failure", span, "")];
  if (name === "flaky") return [mark("retry", span, "")];
  if (name === "todo") return [mark("skip", span, "")];
  if (name === "skip") return markIf("skip", span, first, "");
  return /^(?:skipOn|skipLocally|onlyOn)/.test(name) ? skipWhen(span, `${name}(${printAll(args)}) applies`, "") : [];
}

export function marks(code: Code, scope: Scope): Mark[] {
  const isSkip = code.kind === "call" && /^markTest(?:Skipped|Incomplete)$/.test(lastName(code));
  return isSkip ? [mark("skip", code, "")] : skipByName(code, scope);
}
