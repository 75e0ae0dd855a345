import { phrase } from "../../code/condition";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { booleanOf, type Code, type Of, option, stringOf } from "../../code/tree";
import type { Declaration } from "../../model/language";
import { mark } from "../../model/marks";
import type { Mark, Unit } from "../../model/model";
import { itemsBehind } from "../../model/tables";

const TABLES = /^(?:valid|invalid|good|bad|accept|reject|tests|cases|testCases)$/;

/** A harness that makes a test of each row, such as ESLint's `ruleTester.run("name", rule, { valid, invalid })`. */
export function harnessTest(code: Of<"call">, scope: Scope, within: Unit): Declaration | undefined {
  const last = code.args.at(-1);
  if (within.kind !== "suite" || last?.kind !== "list" || !/test|\.run$/i.test(print(code.callee))) return undefined;
  const tables = last.items().flatMap((item) => (item.kind === "pair" && TABLES.test(item.key) ? item.value : []));
  const rows = tables.flatMap((table) => itemsBehind(table, scope) ?? []);
  if (!tables.some((table) => itemsBehind(table, scope))) return undefined;
  const title = stringOf(code.args[0]) ?? stringOf((option([last], "name") ?? option([last], "ruleName"))?.value);
  return {
    kind: "test",
    name: title ?? print(code.callee),
    title: code.callee,
    body: () => [code.callee, ...code.args],
    tables,
    marks: rows.flatMap(switchesOf),
  };
}

function switchesOf(row: Code): Mark[] {
  if (row.kind !== "list") return [];
  const fields = row.items();
  return fields.flatMap((field): Mark[] => {
    if (field.kind !== "pair" || booleanOf(field.value) !== true) return [];
    if (field.key === "only" || field.key === "focus") return [mark("focus", field, `${field.key}: false`)];
    if (field.key !== "skip") return [];
    const others = fields.filter((other) => other !== field);
    const text = print({ ...row, items: () => others });
    return [{ ...mark("skip", field), row: text, when: phrase(field, `the row is ${text}`) }];
  });
}
