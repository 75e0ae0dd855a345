import type { Node } from "@vscode/tree-sitter-wasm";
import { diffArrays } from "diff";
import type { ParserLoader } from "../syntax/parser";
import { dialectOf } from "./dialects";
import type { Site, Span } from "./model";
import { ancestorsOf, isFunction, partsOf } from "./nodes";
import { type Edit, editsOf } from "./operators";
import { isBarren } from "./unobserved";

const MOST_EDITS_FOR_EXACT_DIFF = 2000;

/** The 1-based lines that are new. A line that was only indented is not. */
export function changedLines(before: string, after: string): Set<number> {
  const [old = [], now = []] = [before, after].map((text) => text.split("\n").map((line) => line.trim()));
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS_FOR_EXACT_DIFF });
  const known = new Set(old);
  const isNew = parts
    ? parts.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added)))
    : now.map((line) => !known.has(line));
  return new Set(isNew.flatMap((added, index) => (added ? index + 1 : [])));
}

/** The bugs to plant in some lines of a file, by default in all. Undefined if those lines do not parse. */
export async function sitesIn(
  grammars: ParserLoader,
  path: string,
  text: string,
  lines?: ReadonlySet<number>,
): Promise<Omit<Site, "id">[] | undefined> {
  const language = dialectOf(path);
  if (!language) return [];
  const { grammar, dialect } = language;
  const wanted = [...(lines ?? [])];
  const touches = ({ startPosition: from, endPosition: to }: Node) =>
    !lines || wanted.some((line) => line > from.row && line <= to.row + 1);
  const editsBelow = (node: Node): Edit[] =>
    touches(node) && !isBarren(node, dialect) ? [...editsOf(node, dialect), ...partsOf(node).flatMap(editsBelow)] : [];
  // The grammar may lack some new syntax, which matters only where it stands.
  const isBroken = (node: Node | null): boolean =>
    node !== null && node.hasError && touches(node) && (node.isError || node.isMissing || node.children.some(isBroken));
  return (await grammars(grammar))(text, (root) => {
    if (isBroken(root)) return undefined;
    const lineOf = ({ node }: Edit) => node.startPosition.row + 1;
    const edits = editsBelow(root).filter((edit) => lines?.has(lineOf(edit)) ?? true);
    const placeOf = (edit: Edit) =>
      `${lineOf(edit)} ${ancestorsOf(edit.node).find(({ type }) => type.endsWith("_statement"))?.id}`;
    const taken = new Set(edits.filter((edit) => !edit.lastResort).map(placeOf));
    return edits
      .filter((edit) => !edit.lastResort || !taken.has(placeOf(edit)))
      .map((edit) => siteOf(path, edit, grammar === "go"))
      .filter(({ within }) => grammar !== "go" || within)
      .sort((a, b) => a.edit.start - b.edit.start);
  });
}

const spanOf = ({ startIndex: start, endIndex: end }: Node): Span => ({ start, end });

function siteOf(path: string, { node, replacement, code, expression = node }: Edit, isGo: boolean): Omit<Site, "id"> {
  const around = ancestorsOf(expression);
  return {
    ...{ path, line: node.startPosition.row + 1, column: node.startPosition.column + 1 },
    ...{ original: node.text, replacement, code: code ?? ` ${replacement}` },
    edit: spanOf(node),
    expression: spanOf(expression),
    startsStatement: around.some((it) => it.type === "expression_statement" && it.startIndex === expression.startIndex),
    within: isGo ? goFunction(around) : undefined,
  };
}

/** Undefined outside a function, and in one that would notice being called from a copy of itself. */
function goFunction(around: readonly Node[]): Site["within"] {
  const declaration = around.findLast(isFunction);
  const body = declaration?.childForFieldName("body");
  const holdsStatements = /^(?:block|statement_list)$/;
  const statement = around.find((it) => holdsStatements.test(it.parent?.type ?? "") && it.type !== "statement_list");
  if (!declaration || !body || !statement) return undefined;
  const recovers = body
    .descendantsOfType("call_expression")
    .some((call) => call?.text === "recover()" && ancestorsOf(call).find(isFunction)?.id === declaration.id);
  if (recovers || body.text.includes("runtime.Caller")) return undefined;
  const parameters = ["receiver", "parameters"]
    .flatMap((field) => declaration.childForFieldName(field) ?? [])
    .flatMap(partsOf)
    .flatMap((it) => {
      const type = `${it.type.startsWith("variadic") ? "[]" : ""}${it.childForFieldName("type")?.text ?? ""}`;
      return it.childrenForFieldName("name").flatMap((name) => (name && name.text !== "_" ? [[name.text, type]] : []));
    });
  const result = declaration.childForFieldName("result")?.text ?? "";
  return {
    body: spanOf(body),
    signature: `func(${parameters.map((it) => it.join(" ")).join(", ")}) ${result}`,
    arguments: parameters.map(([name]) => name).join(", "),
    returns: result !== "",
    statement: statement.startIndex,
  };
}
