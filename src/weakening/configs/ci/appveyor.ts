import { type Data, get, isFalse, itemsOf } from "../data/tree";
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
  // With no test script, AppVeyor looks for .NET test assemblies by itself.
  const isTold = holders.some((holder) => get(holder, "test_script")) || isFalse(get(root, "test"));
  if (!isTold && /\.sln|dotnet|nuget|msbuild/i.test(root.place.source.text))
    steps.push(stepOf(root, limits, "action discovery"));
  return [jobOf("test_script", root, steps, variants)];
}
