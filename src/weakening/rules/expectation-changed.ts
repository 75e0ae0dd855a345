import { type ChangedFile, textOf } from "../../change/model";
import { count } from "../../text/format";
import { groupBy } from "../collections";
import { putBack } from "../edits/revert";
import type { Finding } from "../finding";
import { canFail } from "../model/model";
import { Source } from "../source";
import { change, describe, type Evidence, finding, type Rule, survivingChecks } from "./rule";

const SNAPSHOT = /(?:^|\/)__snapshots__\/|\.(?:snap|ambr|golden|snapshot)$|\.(?:verified|approved)\.\w+$/;

export const expectationChanged: Rule = (evidence) =>
  evidence.production.changed ? [] : [...changedValues(evidence), ...evidence.change.files.flatMap(changedSnapshot)];

function changedValues(evidence: Evidence): Finding[] {
  const changed = survivingChecks(evidence).filter(({ pair, before, after }) => {
    const isSameCheck =
      before.subject === after.subject &&
      before.strength === after.strength &&
      !before.bound &&
      !before.via &&
      !after.via;
    const isLiteral = (value = "") => /^(?:["[/\d-]|true$|false$|null$)/.test(value);
    const differs = before.value !== after.value || before.negated !== after.negated;
    const isRewritten = pair.before.source.slice(before) !== pair.after.source.slice(after);
    return (
      isSameCheck && differs && isRewritten && canFail(before) && isLiteral(before.value) && isLiteral(after.value)
    );
  });
  return [...groupBy(changed, ({ pair }) => pair)].map(
    ([
      pair,
      {
        0: { before, after },
        length,
      },
    ]) =>
      finding({
        rule: "expectation-changed",
        priority: "low",
        message: `${describe(pair.after)} has ${count(length, "new expected value")}, though no production code changed: ${change(pair, before, after)}`,
        unit: pair.after,
        at: after,
        base: [pair.before, before],
        restore: putBack({
          before: { ...before, source: pair.before.source },
          after: { ...after, source: pair.after.source },
        }),
      }),
  );
}

function changedSnapshot(file: ChangedFile): Finding[] {
  if (file.status !== "modified" || !SNAPSHOT.test(file.path)) return [];
  const [before, after] = [textOf(file.before), textOf(file.after)];
  // New snapshots only add lines.
  if (before !== undefined && file.removedLines === 0) return [];
  const head = new Source(file.path, after ?? "");
  let offset = 0;
  while (offset < head.text.length && head.text[offset] === before?.[offset]) offset++;
  const message = "A snapshot changed, though no production code did";
  return [
    { rule: "expectation-changed", priority: "low", path: file.path, ...head.range(head.lineAt(offset)), message },
  ];
}
