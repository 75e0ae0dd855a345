import { parseArgs } from "node:util";
import { runSuites } from "../editor/suites";
import { fromCaller } from "../lib/paths";
import { conclude } from "../lib/tally";

export default async function testEditor(args) {
  const options = { grep: { type: "string" }, vsix: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  return conclude(await runSuites(positionals, { grep: values.grep, vsix: values.vsix && fromCaller(values.vsix) }));
}
