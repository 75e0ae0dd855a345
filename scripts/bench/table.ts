import type { Row } from "./support";

const HEADINGS = ["Figure", "Measured", "Baseline", "Target", "Result"];

const amount = (value, unit) =>
  `${value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 })} ${unit}`.trim();

/** A figure that is not a number misses, whatever its target. */
export const isMet = ({ value, atMost = Infinity, atLeast = -Infinity }: Row) =>
  Number.isFinite(value) && value <= atMost && value >= atLeast;

function cellsOf(row: Row) {
  const target = [
    ...(row.atLeast === undefined ? [] : [`≥ ${amount(row.atLeast, row.unit)}`]),
    ...(row.atMost === undefined ? [] : [`≤ ${amount(row.atMost, row.unit)}`]),
  ].join(", ");
  const measured = Number.isFinite(row.value) ? amount(row.value, row.unit) : "no figure";
  return [row.name, measured, row.baseline ?? "", target, isMet(row) ? target && "met" : "MISSED"];
}

/** A Markdown table whose columns also line up in a terminal. */
export function formatTable(rows: Row[]) {
  const body = rows.map(cellsOf);
  const widths = HEADINGS.map((heading, column) => Math.max(heading.length, ...body.map((row) => row[column].length)));
  return [HEADINGS, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
