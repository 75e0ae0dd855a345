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

/** Runs `[text, ...findings]` rows, in whose text `«old¦new»` marks what changes. */
export const markedEdits = (path, wrap, rows) =>
  edits(
    path,
    wrap,
    rows.map(([text, ...expected]) => [
      ...["$1", "$2"].map((side) => text.replace(/«([^¦]*)¦([^»]*)»/g, side)),
      ...expected,
    ]),
  );
