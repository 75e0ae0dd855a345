import { cases, indented } from "../support";
import { changes } from "./rows";

/** Runs `[before, after, ...findings]` rows, each side wrapped into a file. */
export const edits = (path, wrap, rows) =>
  cases(
    path,
    wrap,
    rows.flatMap(([before, after, ...expected]) => changes(expected, [before, after])),
  );

export const braced = (head, body) => `${head} {\n${indented(body, 2)}\n}`;
