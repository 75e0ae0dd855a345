import { gapIn, type ChangedFile, type Gap } from "../change/model";
import type { Thresholds } from "../config/review-policy";
import { count, listSome } from "../text/format";
import { groupBy } from "../weakening/collections";
import type { TestChange } from "../weakening/finding";
import { changedLines, fileRow, largestFirst } from "./files";
import type { Evidence, Measurement, ReadChange } from "./model";
import { attention, fact, joinClauses, noMatch, type Verdict } from "./verdict";

// Code that is not shipped: a tool's settings, and a repository's examples and benchmarks.
const NOT_SHIPPED = /(?:^|\/)\.[^/]+$|^[^/]+\.config\.\w+$|^(?:examples?|samples?|bench(?:es|marks?)?)\//;

/** Did tests change along with production code? */
export function testCoverageBalance(read: ReadChange, thresholds: Thresholds): Verdict {
  const { testChanges } = read.weakening;
  const production = productionFiles(read);
  const lines = changedLines(production);
  const packages = untestedPackages(production, read);
  const tested = testChanges.length > 0;
  // The rule matches on an absence, which holds only if every place for a test was read.
  const hiding = tested ? [] : [...read.missing, ...unreadThatMatter(production, read)];
  const matched = production.length > 0 && !tested && hiding.length === 0;
  const high = matched && lines >= thresholds.untestedLines;
  const measurements: Measurement[] = [
    fact("Production files", production.length),
    {
      label: "Production lines",
      value: String(lines),
      threshold: `high from ${thresholds.untestedLines}, with no test change`,
      crossed: high,
    },
    {
      label: "Files with test changes",
      value: String(testChanges.length),
      threshold: "attention at 0",
      crossed: matched,
    },
  ];
  const packageRows = packages.map((name) => ({ tag: "package", text: `${name} has no test change` }));
  const fileRows = tested ? testRows(testChanges, read) : largestFirst(production).map(fileRow);
  const details = { measurements, evidence: [...packageRows, ...fileRows] };
  const changed = `${count(lines, "production line")} changed in ${listSome(packages) || count(production.length, "file")}`;

  if (matched) {
    return attention(
      {
        priority: high ? "high" : "medium",
        reason: `${lines > 0 ? changed : "Production source changed"}, and no running test or assertion was added or changed.`,
        caveat: "Existing tests may already cover a refactoring.",
        question: "Which test would fail if this change were reverted?",
      },
      { ...details, unread: production.flatMap((file) => gapIn(file) ?? []) },
    );
  }
  const untouched = read.weakening.onlyCommentsChanged
    ? "Production source changed only in comments, formatting, types or its version number."
    : "No production source was added or modified.";
  const except = packages.length > 0 ? `, but none in ${listSome(packages)}` : "";
  return noMatch(
    {
      clear:
        production.length === 0
          ? untouched
          : `Tests were added or changed in ${count(testChanges.length, "file")}${except}.`,
      inconclusive:
        read.missing.length > 0 || production.length === 0
          ? "No test change was seen, but part of the change was not read."
          : `No test change was recognised, but ${count(hiding.length, "file")} that may hold one could not be compared.`,
    },
    { ...details, unread: hiding },
  );
}

const isProduction = (file: ChangedFile) => file.class === "source" && !NOT_SHIPPED.test(file.path);

function productionFiles({ change, weakening }: ReadChange): ChangedFile[] {
  if (weakening.onlyCommentsChanged) return [];
  const onlyTests = new Set(weakening.testChanges.filter((test) => test.onlyTests).map((test) => test.path));
  const isEdited = (file: ChangedFile) => changedLines([file]) > 0 || (file.status !== "renamed" && !!gapIn(file));
  return change.files.filter(
    (file) => isProduction(file) && file.status !== "deleted" && !onlyTests.has(file.path) && isEdited(file),
  );
}

function unreadThatMatter(production: ChangedFile[], { change, weakening }: ReadChange): Gap[] {
  const present = change.files.filter((file) => file.status !== "deleted");
  // An unread rename may hold an edit.
  if (production.length === 0) return present.flatMap((file) => (isProduction(file) && gapIn(file)) || []);
  const holders = new Set(present.filter((file) => ["test", "source"].includes(file.class)).map((file) => file.path));
  return weakening.unread.filter((gap) => gap.path === undefined || holders.has(gap.path));
}

function untestedPackages(production: ChangedFile[], { weakening, workspaces, missing }: ReadChange): string[] {
  if (missing.length > 0) return [];
  const paths = [...weakening.testChanges, ...weakening.unread].flatMap(({ path }) => path ?? []);
  const maybeTested = new Set(paths.map((path) => workspaces.of(path)));
  const packages = groupBy(production, (file) => workspaces.of(file.path) ?? "");
  return [...packages.keys()].filter((name) => name !== "" && !maybeTested.has(name));
}

function testRows(tests: readonly TestChange[], { change }: ReadChange): Evidence[] {
  const files = new Map(change.files.map((file) => [file.path, file]));
  return tests.map(({ path, added, changed }) => {
    const file = files.get(path);
    const clauses = [
      ...(added.length > 0 ? [`${count(added.length, "test")} added`] : []),
      ...(changed.length > 0 ? [`${count(changed.length, "test")} changed`] : []),
    ];
    return { ...(file ? fileRow(file) : { path }), tag: "tests", text: joinClauses(clauses) || "Assertions changed" };
  });
}
