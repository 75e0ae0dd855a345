import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { type Code, type Of, partsOf, stringOf } from "../code/tree";
import type { Declaration, Language } from "./language";
import { isOnBothSides, type Unit } from "./model";

/** A call that declares tests through a function, which counts as one test. */
export function sharedTests(code: Of<"call">): Declaration {
  const [first] = code.args;
  const title = stringOf(first);
  const name = title === undefined ? print(code) : `${print(code.callee)}: ${title}`;
  return { kind: "test", name, title: code.callee, body: () => [code.callee, ...code.args] };
}

/** In a source file, a function is test code if it declares tests. */
export function suiteMaker(code: Code, scope: Scope, within: Unit, language: Language): Declaration | undefined {
  if (code.kind !== "function" || !code.name || within.sides.isTestFile) return undefined;
  if (!declaresTests(code, scope, within, language)) return undefined;
  return { kind: "helper", name: code.name.name, title: code.name, body: code.body, parameters: code.parameters };
}

/** A call of such a function. Where the function itself comes or goes, its own tests tell what changed. */
export function madeSuite(code: Code, scope: Scope, within: Unit, language: Language): Declaration | undefined {
  if (code.kind !== "call" || code.callee.kind !== "name" || code.args.at(-1)?.kind === "function") return undefined;
  const maker = scope.resolve(code.callee);
  const makes = maker.kind === "function" && declaresTests(maker, scope, within, language);
  return makes && isOnBothSides(within, code.callee.name) ? sharedTests(code) : undefined;
}

const known = new WeakMap<Code, boolean>();

function declaresTests(maker: Of<"function">, scope: Scope, within: Unit, language: Language): boolean {
  const declares = (code: Code): boolean => {
    if (code.kind === "call") {
      const kind = language.declaration(code, scope, within)?.kind;
      return kind === "test" || kind === "suite" || code.args.some(declares);
    }
    return ["if", "loop", "exit", "function"].includes(code.kind) && partsOf(code).some(declares);
  };
  const found = known.get(maker) ?? declares(maker);
  known.set(maker, found);
  return found;
}
