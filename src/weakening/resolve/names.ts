import { nodesOf, surplus } from "../code/compare";
import { print } from "../code/print";
import { qualifiedName } from "../code/scope";
import type { Code } from "../code/tree";
import type { FileModel } from "../model/file";
import { tellingChecks, type Unit } from "../model/model";

/** A constant is also looked for in production code, since tests often trade a literal for one. */
export const isConstant = (name: string) => /(?:^|\.)[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name);

type Use = [name: string, spelling: string];

/**
 * The names on which the comparison of a file turns: those that one side uses otherwise than the other. A change
 * that only adds tests which check something has none.
 */
export function differingNames({ before, after }: FileModel): Set<string> {
  const known = new Set(before.map(({ names }) => names.join("\n")));
  const [old, current] = [before, after].map((units) => units.flatMap(usesIn));
  const spelling = (use: Use) => use.join("\n");
  const lost = surplus(old ?? [], current ?? [], spelling);
  const isSettled = (unit: Unit) =>
    !known.has(unit.names.join("\n")) && tellingChecks(unit).some(({ strength }) => strength);
  const open = lost.length > 0 ? (current ?? []) : after.filter((unit) => !isSettled(unit)).flatMap(usesIn);
  return new Set([...lost, ...surplus(open, old ?? [], spelling)].map(([name]) => name));
}

function usesIn({ calls, checks, steps, tables, marks, parameters, innerNames, source }: Unit): Use[] {
  const within = (code: Code | undefined, spelling = ""): Use[] =>
    code ? namesIn(code).map((name) => [name, spelling]) : [];
  const constants = [...checks.flatMap(({ origin, value }) => [origin, value]), ...steps.map(({ code }) => code)]
    .filter((code) => code && /[A-Z]_[A-Z]/.test(print(code)))
    .flatMap((code) => within(code).filter(([name]) => isConstant(name)));
  return [
    ...constants,
    ...calls.flatMap(({ reference, text, helper }): Use[] => (reference && !helper ? [[reference, text]] : [])),
    ...checks.flatMap(({ value, tolerance, bound, text }) => [
      ...(bound ? within(value, text) : []),
      ...(tolerance?.unknowns ?? []).map((name): Use => [name, text]),
    ]),
    ...steps.flatMap(({ code, isMarker }) => (isMarker ? within(code) : [])),
    ...marks.flatMap((mark): Use[] => [
      ...within(mark.when),
      ...(/\w+/.exec(source.slice(mark)) ?? []).map((name): Use => [name, ""]),
    ]),
    ...tables.flatMap((table): Use[] => (table.rows ? [] : [[source.slice(table), ""]])),
    ...[...parameters, ...innerNames].map((name): Use => [name, ""]),
  ].filter(([name]) => /^[\w$]+(?:\.[\w$]+)?[!?]?$/.test(name));
}

export const namesIn = (code: Code): string[] => [...nodesOf(code)].flatMap((node) => qualifiedName(node) ?? []);

export const calledIn = (code: Code): string[] =>
  [...nodesOf(code)].flatMap((node) => (node.kind === "call" ? (qualifiedName(node.callee) ?? []) : []));
