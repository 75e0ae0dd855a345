import { count, listSome, truncate } from "../text/format";
import { groupBy } from "./collections";
import type { Finding, Range, TextEdit } from "./finding";
import type { Found } from "./repeats";

// A removal has no text of its own to mark, so fewer of them are worth a line each.
const MOST_APART = { removals: 4, others: 8 };

/** Many findings of one kind in one file have one cause, and a reviewer asks one question about them. */
export function grouped(findings: Found[]): Found[] {
  const kinds = groupBy(findings, ({ path, rule, priority, removal, unconfirmed }) =>
    [path, rule, priority, removal, unconfirmed].join("\n"),
  );
  return [...kinds.values()].flatMap((kind) =>
    kind.length > MOST_APART[kind[0].removal ? "removals" : "others"] ? asOne(kind) : kind,
  );
}

const startsBefore = (a: Range, b: Range) => a.line - b.line || a.column - b.column;

function asOne(kind: [Found, ...Found[]]): Found {
  const [first, ...others] = kind.sort(startsBefore);
  const places = listSome([...new Set(others.map(placeOf))], 12);
  const message = `${first.message} (and ${count(others.length, "more place")} in this file: ${places})`;
  const cause = others.every((other) => other.cause === first.cause) ? first.cause : undefined;
  // It is about several tests, so no single test's result can answer it.
  return { ...first, message, test: undefined, oldTest: undefined, restore: allEdits(kind), cause };
}

/** Removed tests often share a line, so they go by their titles. */
function placeOf({ rule, test, oldTest, line }: Finding): string {
  const title = rule === "test-removed" ? (oldTest ?? test)?.at(-1) : undefined;
  return title === undefined ? `line ${line}` : `"${truncate(title, 40)}"`;
}

function allEdits(kind: Finding[]): TextEdit[] | undefined {
  const edits = kind.flatMap(({ restore = [] }) => restore).sort((a, b) => startsBefore(a.range, b.range));
  const overlaps = ({ range }: TextEdit, position: number) => {
    const previous = edits[position - 1]?.range;
    return previous !== undefined && (previous.endLine - range.line || previous.endColumn - range.column) > 0;
  };
  return kind.every(({ restore }) => restore) && !edits.some(overlaps) ? edits : undefined;
}
