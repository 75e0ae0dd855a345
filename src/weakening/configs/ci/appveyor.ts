import { type Data, get, itemsOf } from "../data/tree";
import type { Job } from "../steps/model";
import { allowedFailures, jobOf, stepOf } from "./jobs";
import { variantOf } from "./matrix";

export function appveyorJobs(root: Data): Job[] {
  const listed = itemsOf(get(root, "environment", "matrix")).map(variantOf);
  const variants = listed.length > 0 ? listed : [new Map<string, string>()];
  const limits = allowedFailures(get(root, "matrix", "allow_failures"), variants);
  const scripts = [root, ...itemsOf(get(root, "for"))].flatMap((holder) =>
    ["build_script", "before_test", "test_script"].flatMap((key) => itemsOf(get(holder, key))),
  );
  const steps = scripts.map((line) => stepOf(line.children[0] ?? line, limits));
  return [jobOf("test_script", root, steps, variants)];
}
