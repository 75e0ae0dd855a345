import type { CommitSignature } from "../../github/merge-conditions";
import type { Evidence } from "../../signals/model";
import { count, shortSha } from "../../text/format";
import { ownLines } from "../../text/prose";
import type { Gate } from "../model";
import { failed, type GateInput, notRequired, passed, POLICY, unread } from "./gate";

const SIGN_OFF = /^signed-off-by: *[^<>\s][^<>]*<[^<>@\s]+@[^<>\s]+>$/i;

export function compliance({ pull, policy, signatures }: GateInput): Gate {
  if (policy.state === "unavailable") return unread(POLICY, policy.reason);
  const { requireSignOff, requireVerifiedCommits, templates } = policy.value;
  if (!requireSignOff && !requireVerifiedCommits) {
    return notRequired(`The policy of ${pull.baseBranch} asks for no sign-off and no verified commits.`);
  }
  const signOff = requireSignOff ? signOffIn(pull.body, templates) : undefined;
  const commits = requireVerifiedCommits && signatures.state === "read" ? signatures.value : [];
  const unverified = commits.filter(({ verified }) => !verified);
  const evidence = [...(signOff === undefined ? [] : [{ text: signOff }]), ...commits.map(commitRow)];

  const unsigned = requireSignOff === true && signOff === undefined;
  const faults = [
    ...(unsigned ? [NO_SIGN_OFF] : []),
    ...(unverified.length > 0 ? [unverifiedFault(unverified.length)] : []),
  ];
  const all = (part: "reason" | "todo") => faults.map((fault) => fault[part]).join(" ");
  if (faults[0]) return failed(faults[0].label, all("reason"), all("todo"), evidence);
  if (requireVerifiedCommits && signatures.state === "unavailable") {
    return unread("the commits' signatures", signatures.reason, evidence);
  }
  const met = [
    requireSignOff && "The description is signed off.",
    requireVerifiedCommits && "Every commit is verified.",
  ];
  return passed("Compliant", met.filter(Boolean).join(" "), evidence);
}

const NO_SIGN_OFF = {
  label: "No sign-off",
  reason: "The description has no sign-off.",
  todo: "Add Signed-off-by: NAME <EMAIL> to the description.",
};

const unverifiedFault = (amount: number) => ({
  label: `${amount} unverified`,
  reason: `${count(amount, "commit is", "commits are")} not verified.`,
  todo: "Sign every commit with a key that GitHub knows.",
});

/** A template's example line is nobody's sign-off. */
function signOffIn(body: string, templates: readonly string[]): string | undefined {
  const examples = new Set(templates.flatMap(ownLines));
  return ownLines(body).find((line) => SIGN_OFF.test(line) && !examples.has(line));
}

function commitRow({ sha, verified, state }: CommitSignature): Evidence {
  return { text: shortSha(sha), tag: verified ? "verified" : state.toLowerCase().replaceAll("_", " ") };
}
