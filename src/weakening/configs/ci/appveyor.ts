import { type Data, get, itemsOf } from "../data/tree";
import type { Job } from "../steps/model";
import { allowedFailures, jobOf, stepOf } from "./jobs";
import { combine, variantOf } from "./matrix";

export function appveyorJobs(root: Data): Job[] {
  const listed = itemsOf(get(root, "environment", "matrix")).map(variantOf);
  const machines = combine(root.children.filter(({ key }) => /^(?:image|platform|configuration)$/.test(key)));
  const variants =
    listed.length > 0
      ? listed.flatMap((entry) => machines.map((machine) => new Map([...machine, ...entry])))
      : machines;
  const limits = allowedFailures(get(root, "matrix", "allow_failures"), variants);
  const holders = [root, ...itemsOf(get(root, "for"))];
  const scripts = holders.flatMap((holder) =>
    ["build_script", "before_test", "test_script"].flatMap((key) => itemsOf(get(holder, key))),
  );
  const steps = scripts.map((line) => stepOf(line.children[0] ?? line, limits));
  return [jobOf("test_script", root, steps, variants)];
}
