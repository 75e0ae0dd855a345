import { count, listSome } from "../text/format";
import { groupBy } from "./collections";
import type { Finding } from "./finding";

const MOST_FILES_APART = 4;
const MOST_NAMED = 12;

/** A finding as a rule gives it. `cause` is what it shares with findings in other files that are the same matter. */
export type Found = Finding & { cause?: string };

/**
 * One cause in many files, such as a deleted folder or a new build tag, is one question for a reviewer: the first
 * finding names the other files. Acknowledgements are read before, so that a reason in one file never covers another.
 */
export function markRepeats(found: Found[]): Finding[] {
  const kinds = groupBy(
    found.filter(({ cause }) => cause !== undefined),
    ({ rule, priority, unconfirmed, acknowledged, cause }) =>
      [rule, priority, unconfirmed, acknowledged?.reason, cause].join("\n"),
  );
  const changes = new Map<Found, Partial<Finding>>();
  for (const [first, ...others] of kinds.values()) {
    const files = [...new Set(others.map(({ path }) => path))].filter((path) => path !== first.path);
    if (files.length < MOST_FILES_APART) continue;
    const names = listSome(
      files.map((path) => path.slice(path.lastIndexOf("/") + 1)),
      MOST_NAMED,
    );
    changes.set(first, { message: `${first.message} (and the same in ${count(files.length, "more file")}: ${names})` });
    for (const other of others) changes.set(other, { repeat: true });
  }
  return found.map((each) => {
    const finding = { ...each, ...changes.get(each) };
    delete finding.cause;
    return finding;
  });
}

/** The findings that a list for people shows. */
export const withoutRepeats = (findings: readonly Finding[]) => findings.filter(({ repeat }) => !repeat);
