import { diffLines } from "diff";
import { type ChangedFile, textOf } from "../../change/model";
import { isCode } from "../../change/path-patterns";
import { count } from "../../text/format";
import { Source } from "../source";
import type { Verdict } from "../verdict";
import type { Evidence } from "./verdicts";
import { change, excerpt, type Reason, REASONS } from "./wording";

const SNAPSHOT = /(?:^|\/)__snapshots__\/|\.(?:snap|ambr|golden|snapshot)$|\.(?:verified|approved)\.\w+$/;
const MOST_EDITED_LINES = 2000;

export const isTestData = (file: ChangedFile) =>
  SNAPSHOT.test(file.path) ||
  (file.oldClass === "test" &&
    !isCode(file.oldPath ?? file.path) &&
    !/(?:^|\/)\.\w+$|\.(?:\w+proj|props|targets)$/.test(file.path));

/** Snapshots and test data say what is expected and what is fed. Data that only shrinks may have lost cases. */
export function judgeDataFile(file: ChangedFile, { production, removed }: Evidence): Verdict {
  const [base, head] = [
    new Source(file.oldPath ?? file.path, textOf(file.before) ?? ""),
    new Source(file.path, textOf(file.after) ?? ""),
  ];
  const isSnapshot = SNAPSHOT.test(file.path);
  const subject = isSnapshot ? "The snapshot" : "The test data";
  const hunks = hunksOf(base, head);
  const hunk = hunks.find(({ old, current }) => old && current) ?? hunks.find(({ old }) => old) ?? hunks[0];
  const places = {
    ...(file.status !== "added" && { before: { ...base.lineAt(hunk?.base ?? 0), source: base } }),
    ...(file.status !== "deleted" && { after: { ...head.lineAt(hunk?.head ?? 0), source: head } }),
  };
  const isText = file.before.kind === "text" && file.after.kind === "text";
  const onlyGrows =
    isText &&
    hunks.every(({ old }) => !old) &&
    !(
      isSnapshot &&
      hunks.some(
        ({ current }) => !/^\s*(?:exports\[|# name:)/m.test(current) && /^(?:exports\[|---$|# name:)/m.test(base.text),
      )
    );
  if (file.status === "added" || onlyGrows || (file.status === "renamed" && !isText))
    return {
      outcome: "kept",
      message: `${subject} is ${file.status === "added" ? "new" : hunks.length > 0 ? "extended" : "moved"}`,
      ...places,
    };

  const onlyShrinks = file.status === "deleted" || (isText && hunks.every(({ current }) => !current));
  const leftWithItsTest = onlyShrinks && removed.some(({ kind }) => kind === "test");
  const reason: Reason | undefined = leftWithItsTest
    ? undefined
    : !production.changed()
      ? "unexplained"
      : onlyShrinks && !isSnapshot
        ? "lostCases"
        : undefined;
  const more = hunks.length > 1 ? `; and ${count(hunks.length - 1, "more change")}` : "";
  const what =
    hunk?.old && hunk.current
      ? change(hunk.old, hunk.current, 60)
      : hunk && `${hunk.old ? "−" : "+"} ${excerpt(hunk.old || hunk.current, 60)}`;
  const message =
    file.status === "deleted"
      ? `${subject} is deleted`
      : isText && what
        ? `${subject}: ${what}${more}`
        : `${subject} is replaced`;
  return {
    outcome: reason ? "not-judged" : "changed",
    rule: "expectation-changed",
    message: reason ? `${message}, but ${REASONS[reason]}` : message,
    cause: file.status === "deleted" || !isText ? message : what,
    ...places,
  };
}

interface Hunk {
  base: number;
  head: number;
  old: string;
  current: string;
}

// A last item of a list gains or loses a comma when others come or go.
const evened = (text: string) => text.replace(/,$/gm, " ").replace(/\n?$/, "\n");

function hunksOf(base: Source, head: Source): Hunk[] {
  const changes = diffLines(evened(base.text), evened(head.text), {
    ignoreWhitespace: true,
    maxEditLength: MOST_EDITED_LINES,
  });
  if (!changes) return [{ base: 0, head: 0, old: base.text, current: head.text }];
  const [oldLines, lines] = [base.text.split("\n"), head.text.split("\n")];
  const offsetOf = (all: string[], line: number) =>
    all.slice(0, line).reduce((total, { length }) => total + length + 1, 0);
  const hunks: Hunk[] = [];
  let [inBase, inHead, isOpen] = [0, 0, false];
  for (const { added, removed, count: amount, value } of changes) {
    const isEdit = (added || removed) && value.trim() !== "";
    // Only the first few are ever shown.
    const isPlaced = hunks.length < 50;
    if (isEdit && !isOpen)
      hunks.push({
        base: isPlaced ? offsetOf(oldLines, inBase) : 0,
        head: isPlaced ? Math.min(offsetOf(lines, inHead), head.text.length) : 0,
        old: "",
        current: "",
      });
    const hunk = hunks.at(-1);
    if (hunk && isEdit) hunk[added ? "current" : "old"] += value;
    isOpen = isEdit;
    if (!added) inBase += amount;
    if (!removed) inHead += amount;
  }
  return hunks;
}
