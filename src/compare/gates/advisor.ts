import type { PullRequest } from "../../github/pull-request";
import { gapLabel } from "../../review/wording";
import type { Signal } from "../../signals/model";
import { listSome, shortSha } from "../../text/format";
import type { Gate } from "../model";
import { failed, type GateInput, passed, POLICY, unknown, unread } from "./gate";

export function advisor({ pull, policy, weakening, filesIncomplete }: GateInput): Gate {
  if (policy.state === "unavailable") return unread(POLICY, policy.reason);
  const { advisorCheck } = policy.value;
  const gate = advisorCheck === undefined ? ownAdvice(weakening) : checkAdvice(pull, advisorCheck);
  return gate.state === "passed" && filesIncomplete !== undefined ? unread("the whole change", filesIncomplete) : gate;
}

function ownAdvice(signal: Signal | undefined): Gate {
  if (!signal) return unread("the tests", "The review has no test-weakening signal.");
  const { reason, evidence } = signal;
  if (signal.priority === "high") return failed("Tests weakened", reason, "Restore what the tests checked.", evidence);
  // A medium finding outranks "inconclusive" on the card, but what went unread could still be high.
  if (signal.state === "inconclusive" || signal.unread.length > 0) {
    const why = `Not every test could be compared: ${listSome(signal.unread.map(gapLabel)).replace(/\.$/, "")}.`;
    return unknown(why, "Review by eye the tests that Premerge could not compare.", evidence);
  }
  return passed(signal.state === "clear" ? "No weakening" : "Nothing high", reason, evidence);
}

function checkAdvice({ checks, headSha }: PullRequest, name: string): Gate {
  if (checks.state === "unavailable") return unread("the checks", checks.reason);
  const { results, incomplete } = checks.value;
  const head = shortSha(headSha);
  // Every check of that name must pass, or a pull request could add a job that answers in the advisor's place.
  const runs = results.filter((result) => result.name === name);
  const evidence = runs.map(({ outcome, url }) => ({ text: name, tag: outcome, url }));
  const todo = `Get ${name} to pass on ${head}.`;
  const objection = runs.find(({ outcome }) => outcome !== "passed");
  if (objection) return failed("Not passed", `${name} on ${head}: ${objection.outcome}.`, todo, evidence);
  if (incomplete !== undefined) return unread("all the checks", incomplete, evidence);
  if (runs.length === 0) return failed("Not run", `${name} did not run on ${head}.`, todo);
  return passed("Passed", `${name} passed on ${head}.`, evidence);
}
