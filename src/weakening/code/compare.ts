import { memoized } from "../collections";
import { lastName } from "./chain";
import { print } from "./print";
import { at, type Code, mapParts, partsOf } from "./tree";

export const isSame = (a: Code | undefined, b: Code | undefined) => a === b || (!!a && !!b && print(a) === print(b));

/** A node and all that lie below it. */
export function* nodesOf(code: Code): Generator<Code> {
  const waiting = [code];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (const part of partsOf(next)) waiting.push(part);
  }
}

const spellingsIn = memoized((code: Code) => new Set(Array.from(nodesOf(code), print)));

/** Whether `part` is `whole`, or stands somewhere within it. */
export const holds = (whole: Code, part: Code) =>
  print(whole).includes(print(part)) && spellingsIn(whole).has(print(part));

export const literalsIn = (code: Code): Code[] => [...nodesOf(code)].filter(({ kind }) => kind === "literal");

/** `shop.price()` for `shop.price("pen")`: what is asked, without the input. */
export const withoutArguments = memoized((code: Code): Code =>
  code.kind === "call"
    ? { ...code, callee: withoutArguments(code.callee), args: code.args.filter(isQuestion).map(withoutArguments) }
    : mapParts(code, withoutArguments),
);

// In `len(cart.items)` and `sorted(load())`, the argument is what is asked about.
const isQuestion = (code: Code, _: number, all: Code[]) =>
  all.length === 1 && code.kind !== "literal" && code.kind !== "list";

/** The fields, items and methods that lead from `whole` to `part`; undefined if none do. */
export function pathBetween(whole: Code, part: Code): Code[] | undefined {
  const path: Code[] = [];
  let code: Code | undefined = part;
  while (code && !isSame(code, whole)) {
    path.unshift(code);
    const step: Code = code.kind === "call" ? code.callee : code;
    code = step.kind === "member" ? step.object : undefined;
  }
  return code && path;
}

/** One place where two trees differ. A side is absent where an argument, item or field came or went. */
export interface Difference {
  before?: Code;
  after?: Code;
  /** The name of the field, variable or function that it is given to. */
  role: string;
}

/** The smallest parts in which two trees differ. */
export function differences(before: Code, after: Code, role = ""): Difference[] {
  // An edit to a helper is judged where it stands.
  const isOneHelper = before.kind === "name" && after.kind === "name" && !!before.label && before.label === after.label;
  if (isOneHelper || isSame(before, after)) return [];
  if (labelOf(before) !== labelOf(after) || partsOf(before).length + partsOf(after).length === 0) {
    const isRenamed = before.kind === "member" && after.kind === "member";
    if (!isRenamed) return [{ before, after, role }];
    const [old, current] = [before, after].map((code) => at(code, { kind: "name", name: code.name }));
    return [...differences(before.object, after.object, role), { before: old, after: current, role }];
  }
  const own = roleIn(after) ?? role;
  if (before.kind === "call" && after.kind === "call")
    return [...differences(before.callee, after.callee, role), ...amongLists(before.args, after.args, own)];
  return amongLists(partsOf(before), partsOf(after), own);
}

function roleIn(code: Code): string | undefined {
  if (code.kind === "pair") return code.key;
  if (code.kind === "assign") return lastName(code.target);
  if (code.kind !== "call") return undefined;
  return code.callee.kind === "name" ? (code.callee.label ?? code.callee.name) : lastName(code);
}

/** Fields pair by their keys, and the rest in order once what is on both sides is set aside. */
export function amongLists(before: Code[], after: Code[], role: string): Difference[] {
  const inPlace = before.length === after.length && before.every((code, at) => keyOf(code) === keyOf(after[at]));
  const [old, current] = inPlace ? [before, [...after]] : [surplus(before, after), surplus(after, before)];
  const found = old.flatMap((code): Difference[] => {
    const position = current.findIndex((other) => keyOf(other) === keyOf(code));
    const [other] = position < 0 ? [] : current.splice(position, 1);
    return other ? differences(code, other, role) : [{ before: code, role: keyOf(code) ?? role }];
  });
  return [...found, ...current.map((code) => ({ after: code, role: keyOf(code) ?? role }))];
}

const keyOf = (code: Code | undefined) => (code?.kind === "pair" ? code.key : undefined);

/** The items that `others` has fewer of. */
export function surplus<T>(items: readonly T[], others: readonly T[], key: (item: T) => string): T[];
export function surplus(items: readonly Code[], others: readonly Code[]): Code[];
export function surplus(items: readonly Code[], others: readonly Code[], key = print): Code[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(key(item), (left.get(key(item)) ?? 0) + 1);
  return items.filter((item) => {
    const amount = left.get(key(item)) ?? 0;
    left.set(key(item), amount - 1);
    return amount <= 0;
  });
}

function labelOf(code: Code): string {
  if (code.kind === "member") return `.${code.name}`;
  if (code.kind === "pair") return `${code.key}:`;
  return code.kind === "binary" ? code.operator : code.kind === "exit" ? code.how : code.kind;
}

/** The values that the variables of `general` must take for it to be `particular`; undefined if there are none. */
export function valuesToMatch(general: Code, particular: Code): Code[] | undefined {
  const isVariable = (code: Code | undefined): boolean =>
    code?.kind === "member" ? isVariable(code.object) : code?.kind === "name" && code.isVariable === true;
  const values: Code[] = [];
  const matches = (pattern: Code, code: Code | undefined): boolean => {
    if (!code || isSame(pattern, code)) return code !== undefined;
    const [parts, others] = [partsOf(pattern), partsOf(code)];
    if (labelOf(pattern) === labelOf(code) && parts.length > 0 && parts.length === others.length)
      return parts.every((part, position) => matches(part, others[position]));
    return isVariable(pattern) && values.push(code) > 0;
  };
  return matches(general, particular) ? values : undefined;
}
