import { type Data, get, isTrue, itemsOf, NEXT_DOCUMENT } from "../data/tree";
import type { Job, Limit } from "../steps/model";
import { conditionsIn, jobOf, stepOf } from "./jobs";
import { limitIf } from "./matrix";

const COMMANDS = /^(?:commands?|(?:\w+_)?script)$/;
const GUARDING = /^(?:push|pull_request)$/;

/** Cirrus CI, Drone, Woodpecker, Buildkite and Bitbucket Pipelines: whatever holds commands is a job. */
export function otherJobs(root: Data): Job[] {
  const later = root.children.filter(({ key }) => key === NEXT_DOCUMENT);
  return [root, ...later].flatMap((document) => jobsIn(document, []));
}

function jobsIn(holder: Data, inherited: Limit[]): Job[] {
  const limits = [...inherited, ...limitsOf(holder)];
  const lines = holder.children.filter(({ key }) => COMMANDS.test(key)).flatMap(itemsOf);
  if (lines.length > 0) {
    const name = (get(holder, "name") ?? get(holder, "label"))?.text ?? holder.key;
    const steps = lines.map((line) => stepOf(line, limits));
    return [jobOf(name, holder, steps)];
  }
  // Bitbucket runs a definition only where an alias repeats it.
  const parts = holder.children.filter(({ key }) => key !== NEXT_DOCUMENT && key !== "definitions");
  const unasked = (part: Data) =>
    limitIf("off", part, holder.key === "pipelines" && /^(?:custom|tags)$/.test(part.key));
  return parts.flatMap((part) => jobsIn(part, [...limits, ...unasked(part)]));
}

function limitsOf(holder: Data): Limit[] {
  const when = (effect: Limit["effect"], key: Data | undefined, value: string) =>
    limitIf(effect, key, key?.text === value);
  const strategy = get(holder, "on-fail", "strategy");
  return [
    ...["allow_failures", "soft_fail"].flatMap((key) =>
      limitIf("tolerated", get(holder, key), isTrue(get(holder, key))),
    ),
    ...when("tolerated", get(holder, "failure"), "ignore"),
    ...when("tolerated", strategy, "ignore"),
    ...when("retried", strategy, "retry"),
    ...when("off", get(holder, "trigger"), "manual"),
    ...limitIf("off", get(holder, "skip"), isTrue(get(holder, "skip"))),
    ...["when", "trigger"].flatMap((key) => otherEventsOnly(get(holder, key))),
    ...conditionsIn(holder, "if|only_if|skip|condition"),
    ...conditionsIn(holder, "when|trigger/path|paths|evaluate"),
  ];
}

/** Of Woodpecker's list of conditions, any one starts the step. */
function otherEventsOnly(conditions: Data | undefined): Limit[] {
  const events = itemsOf(conditions).map((condition) => get(condition, "event"));
  const mayGuard = (event: Data | undefined) => {
    const named = itemsOf(event?.kind === "map" ? get(event, "include") : event);
    return named.length === 0 || named.some(({ text }) => GUARDING.test(text));
  };
  return limitIf("off", events[0], !events.some(mayGuard)).map((limit) => ({ ...limit, isTrigger: true }));
}
