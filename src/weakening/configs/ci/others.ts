import { type Data, get, isTrue, itemsOf } from "../data/tree";
import type { Job } from "../steps/model";
import { jobOf, stepOf } from "./jobs";
import { limitIf } from "./matrix";

const COMMANDS = /^(?:commands?|(?:\w+_)?script)$/;

/** Cirrus CI, Drone, Woodpecker, Buildkite and Bitbucket Pipelines: whatever holds commands is a job. */
export function otherJobs(holder: Data): Job[] {
  const lines = holder.children.filter(({ key }) => COMMANDS.test(key)).flatMap(itemsOf);
  if (lines.length === 0) return holder.children.flatMap(otherJobs);
  const limits = [
    ...["allow_failures", "soft_fail"].flatMap((key) =>
      limitIf("tolerated", get(holder, key), isTrue(get(holder, key))),
    ),
    ...limitIf("tolerated", get(holder, "failure"), get(holder, "failure")?.text === "ignore"),
    ...limitIf("off", get(holder, "skip"), isTrue(get(holder, "skip"))),
  ];
  const name = (get(holder, "name") ?? get(holder, "label"))?.text ?? holder.key;
  return [
    jobOf(
      name,
      holder,
      lines.map((line) => stepOf(line, limits)),
    ),
  ];
}
