import type { CheckOutcome, Checks, Evidence } from "../../signals/model";
import { count, listSome, shortSha } from "../../text/format";
import type { Gate } from "../model";
import { failed, type GateInput, passed, unread } from "./gate";

type Standing = CheckOutcome | "not started" | "awaiting approval";
type Row = Evidence & { tag: Standing };

/** What keeps the gate from holding, the worst first, with what to do about it. */
const OBSTACLES: [Standing, string][] = [
  ["failed", "Fix"],
  ["awaiting approval", "Approve the run of"],
  ["not started", "Run the required"],
  ["cancelled", "Run again"],
  ["stale", "Run again"],
  ["pending", "Wait for"],
];
const ORDER = [...OBSTACLES.map(([standing]) => standing), "passed", "skipped"];

export function checks({ pull, conditions }: GateInput): Gate {
  if (pull.checks.state === "unavailable") return unread("the checks", pull.checks.reason);
  const { incomplete, required } = pull.checks.value;
  const head = shortSha(pull.headSha);
  const rows = rowsOf(pull.checks.value, conditions.state === "read" ? conditions.value.heldWorkflows : []);
  const obstacle = obstacleIn(rows, head);
  if (obstacle) return obstacle;
  if (incomplete !== undefined) return unread("all the checks", incomplete, rows);
  if (required === undefined) return unread("the required checks", "GitHub withheld the branch's rules.", rows);
  if (conditions.state === "unavailable") return unread("the workflow runs", conditions.reason, rows);

  const succeeded = rows.filter(({ tag }) => tag === "passed").length;
  if (succeeded === 0) {
    const reason = rows.length === 0 ? `No check ran on ${head}.` : `Every check on ${head} was skipped.`;
    return failed("None ran", reason, `Run the checks on ${head}.`, rows);
  }
  // As on GitHub, a skipped check satisfies a requirement: that is how path filters are written.
  const skipped = rows.length > succeeded ? `, ${rows.length - succeeded} skipped` : "";
  return passed(`${succeeded} passed${skipped}`, `${count(succeeded, "check")} passed on ${head}${skipped}.`, rows);
}

function rowsOf({ results, required = [], incomplete }: Checks, heldWorkflows: readonly string[]): Row[] {
  const absent = incomplete === undefined ? required.filter((name) => !results.some((it) => it.name === name)) : [];
  const held = heldWorkflows.filter((name) => !results.some(({ workflow }) => workflow === name));
  const rows = [
    ...held.map((text): Row => ({ tag: "awaiting approval", text })),
    ...absent.map((text): Row => ({ tag: "not started", text, note: "Required." })),
    ...results.map(({ name, outcome, url }): Row => {
      return { tag: outcome, text: name, url, note: required.includes(name) ? "Required." : undefined };
    }),
  ];
  return rows.sort((a, b) => ORDER.indexOf(a.tag) - ORDER.indexOf(b.tag));
}

function obstacleIn(rows: Row[], head: string): Gate | undefined {
  const found = OBSTACLES.flatMap(([standing, action]) => {
    const names = rows.filter(({ tag }) => tag === standing).map(({ text }) => text);
    return names.length === 0 ? [] : { label: `${names.length} ${standing}`, names: listSome(names), action };
  });
  const reason = `On ${head}: ${found.map(({ label, names }) => `${label} (${names})`).join(", ")}.`;
  const todo = found.map(({ action, names }) => `${action}: ${names}.`).join(" ");
  return found[0] && failed(found[0].label, reason, todo, rows);
}
