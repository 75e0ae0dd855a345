import { memoized } from "../collections";
import { lastName } from "./chain";
import { print } from "./print";
import { qualifiedName, type Scope } from "./scope";
import { at, type Code, mapParts, type Of, stringOf } from "./tree";

const MOST_SUBSTITUTIONS = 60;
const LONGEST_VALUE = 20_000;

/** Counters, flags, logs and spies all start alike, and only their names tell them apart. */
const BLANK = /^(?:null|undefined|\[\]|(?:\w+\.)?(?:fn|spy|stub|fake|createSpy|(?:Magic|Async)?Mock)\(\))$/;

// An argument keeps the meaning that it had for the caller, whatever the helper calls its own variables.
const finished = new WeakSet<Code>();

/** Code with each name replaced by what it stands for, so that renaming, extracting and inlining change nothing. */
export function expand(code: Code, scope: Scope): Code {
  const open = new Set<Code>();
  let budget = MOST_SUBSTITUTIONS;
  const visit = (part: Code): Code => {
    if (part.kind === "function" || finished.has(part)) return part;
    if (part.kind === "literal") return part.type === "string" ? filled(part, scope) : part;
    if (part.kind === "name" && part.standsFor) return visit(part.standsFor);
    const name = qualifiedName(part);
    const values = name === undefined ? undefined : scope.lookUp(name);
    const [value, other] = values ?? [];
    if (part.kind === "name" && values && !value) return { ...part, isVariable: true };
    if (value?.kind === "function" && !other)
      return at(part, { kind: "name", name: identityOf(value), label: lastName(part) });
    if (!value || other || open.has(value) || !isTelling(value, part === code) || budget-- <= 0)
      return folded(mapParts(part, visit));
    open.add(value);
    const result = visit(value);
    open.delete(value);
    return result;
  };
  const result = visit(code);
  if (result !== code) finished.add(result);
  return result;
}

/** `expand`, for a value that is handed to a helper. */
export function expandArgument(code: Code, scope: Scope): Code {
  const result = { ...expand(code, scope) };
  finished.add(result);
  return result;
}

function isTelling(value: Code, isWhole: boolean): boolean {
  if (finished.has(value)) return true;
  if (value.kind === "class" || value.end - value.start > LONGEST_VALUE) return false;
  const isImport = /^(?:require|import)$/.test(lastName(value.kind === "member" ? value.object : value));
  return !isImport && !BLANK.test(print(value)) && !(isWhole && /^(?:0|false)$/.test(print(value)));
}

// A function is known by its body, whatever its name and its file.
const identityOf = memoized((code: Code) => {
  let hash = 0;
  for (const letter of print(code)) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return `#${(hash >>> 0).toString(36)}`;
});

// A string may name a variable that holds a constant: `${path}`, `#{path}` or `{path}`.
function filled(text: Of<"literal">, scope: Scope): Code {
  const value = text.value.replace(/[$#]?\{(\w+)\}/g, (whole, name: string) => {
    const constant = scope.resolve(at(text, { kind: "name", name }));
    return constant.kind === "literal" ? constant.value : whole;
  });
  return value === text.value ? text : { ...text, value };
}

// `"a" + "b"` is "ab", and `{ id: 1 }.id` is 1. A field that a helper's options leave out is undefined.
function folded(code: Code): Code {
  if (code.kind === "binary" && /^[+.]$/.test(code.operator)) {
    const [left, right] = [stringOf(code.left), stringOf(code.right)];
    if (left !== undefined && right !== undefined)
      return at(code, { kind: "literal", type: "string", value: left + right });
  }
  if (code.kind !== "member" || code.object.kind !== "list" || !finished.has(code.object)) return code;
  const items = code.object.items();
  if (items.length === 0 || !items.every((item) => item.kind === "pair")) return code;
  return items.find(({ key }) => key === code.name)?.value ?? at(code, { kind: "name", name: "undefined" });
}
