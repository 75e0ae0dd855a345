import { lastName, nameSet, receiverOf } from "../code/chain";
import { phrase } from "../code/condition";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { at, listOf, partsOf, positional, type Code, type Of } from "../code/tree";
import { type Source, spanOf } from "../source";
import type { Mark, Table } from "./model";

const BUILDERS = nameSet("of asList listOf");
const VIEWS = nameSet(
  "entries keys values items iter into_iter enumerate sorted reversed list tuple set stream iterator freeze with_index GetEnumerator Set HashSet ArrayList frozenset copyOf",
);
const MOST_STEPS = 6;

/** The rows that a loop or a parameterised test runs over, followed through constants and provider functions. */
export function tableOf(code: Code, scope: Scope): Table {
  const list = listBehind(code, scope, MOST_STEPS);
  const rows = list && rowsIn(list, scope, MOST_STEPS);
  // Printing lowers each row while its file is still parsed.
  rows?.forEach(print);
  return { ...spanOf(list ?? code), rows };
}

/** The items of a list that is written out, here or in a constant. */
export function itemsBehind(code: Code, scope: Scope): Code[] | undefined {
  const list = listBehind(code, scope, MOST_STEPS);
  return list && rowsIn(list, scope, MOST_STEPS);
}

/** The list that `rows.append(row)` or `rows.extend(more)` leaves in `rows`. */
export function grownTable(code: Of<"call">, scope: Scope): Code | undefined {
  const [name, owner] = [lastName(code), receiverOf(code)];
  const list = owner?.kind === "name" && /^(?:append|extend|push)$/.test(name) ? scope.resolve(owner) : undefined;
  if (list?.kind !== "list") return undefined;
  const more = name === "extend" ? [at(code, { kind: "other", type: "spread", parts: code.args })] : code.args;
  return listOf({ start: list.start, end: code.end }, [...list.items(), ...more]);
}

const SWITCH = /^\(*\w+\.(\w+)(?:$| &&| != (?:""|null))/;

/** A skip that a field of the row decides, as in `if (row.skip) skip()`, is one skip for each row that sets the field. */
export function marksOfRows(skip: Mark, tables: Table[], source: Source): Mark[] | undefined {
  const [field, rows] = [SWITCH.exec(skip.when ? print(skip.when) : "")?.[1], tables.at(-1)?.rows];
  if (!field || !rows?.every((row) => /[[,]\w+:/.test(print(row)))) return undefined;
  const setting = new RegExp(`\\b${field}:\\s*(?!\\s|false|""|nil|null)(?:"[^"]*"|[^,\\n\\]}]+)`);
  const marks = rows.flatMap((row) => {
    const found = setting.exec(source.slice(row));
    if (!found) return [];
    const [start, text] = [row.start + found.index, print(row).replace(setting, "")];
    return { kind: skip.kind, start, end: start + found[0].length, row: text, when: phrase(row, `the row is ${text}`) };
  });
  // Where no row sets it, only its name tells that it is a field of the rows.
  return marks.length > 0 || /^(?:skip|disable|ignore)/i.test(field) ? marks : undefined;
}

function rowsIn(list: Code, scope: Scope, steps: number): Code[] | undefined {
  if (list.kind !== "list") return undefined;
  const rows = list.items().map((item) => {
    if (item.kind !== "other" || !/spread|splat/.test(item.type)) return [item];
    const inner = item.parts[0] && listBehind(item.parts[0], scope, steps - 1);
    return inner && rowsIn(inner, scope, steps - 1);
  });
  return rows.every((each) => each !== undefined) ? rows.flat() : undefined;
}

function listBehind(reference: Code, scope: Scope, steps: number): Code | undefined {
  if (steps <= 0) return undefined;
  const code = scope.resolve(reference);
  const follow = (next: Code | undefined, within = scope) => next && listBehind(next, within, steps - 1);
  if (code.kind === "list") return code;
  if (code.kind === "function") return provided(code, follow);
  if (code.kind === "binary" && code.operator === "+")
    return together(
      code,
      [code.left, code.right].map((side) => follow(side)),
    );
  // A comprehension with one loop and no filter has a row for each item.
  if (code.kind === "other" && code.type === "list_comprehension" && code.parts.length === 2)
    return follow(partsOf(code.parts[1] ?? code)[1]);
  if (code.kind === "member") return VIEWS.has(code.name) ? follow(code.object) : undefined;
  if (code.kind !== "call") return undefined;
  if (lastName(code) === "map" && code.args.length === 1) return follow(receiverOf(code));
  if (lastName(code) === "zip") return follow(code.args[0]);
  // Whichever of its lists loses an item, a product loses rows.
  if (lastName(code) === "product")
    return together(
      code,
      positional(code.args).map((arg) => follow(arg)),
    );
  if (BUILDERS.has(lastName(code))) return listOf(code, code.args);
  return follow(VIEWS.has(lastName(code)) ? (code.args[0] ?? receiverOf(code)) : code.callee);
}

function together(whole: Code, lists: (Code | undefined)[]): Code | undefined {
  if (!lists.every((list) => list?.kind === "list")) return undefined;
  const spans = [whole, ...lists];
  const span = { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
  return listOf(
    span,
    lists.flatMap((list) => list.items()),
  );
}

// A provider returns its rows, or yields them one by one.
function provided(provider: Code & { body: () => Code[] }, follow: (code?: Code) => Code | undefined) {
  const body = provider.body();
  const yielded = body.flatMap((code) =>
    code.kind === "exit" && code.how === "yield" && code.value ? [code.value] : [],
  );
  if (body.some(({ kind }) => kind === "loop" || kind === "if")) return undefined;
  if (yielded.length > 0) return listOf(provider, yielded);
  const last = body.at(-1);
  const result = last?.kind === "exit" ? last.value : last;
  const [first] = body;
  const isLocal = first?.kind === "assign" && result && print(first.target) === print(result);
  if (isLocal && body.length === 2) return follow(first.value);
  const added = isLocal ? addedRows(body.slice(1, -1)) : addedRows(body);
  const initial = isLocal && first.value.kind === "list" ? first.value.items() : [];
  return added ? listOf(provider, [...initial, ...added]) : follow(result);
}

// Or it does nothing but add them to a collection.
function addedRows(statements: Code[]): Code[] | undefined {
  const rows = statements.flatMap((code) =>
    code.kind === "call" && /^(?:[aA]dd|append|push)$/.test(lastName(code)) ? listOf(code, code.args) : [],
  );
  return rows.length > 0 && rows.length === statements.length ? rows : undefined;
}
