import { parseArgs } from "node:util";
import { runSuites } from "../editor/suites";
import { fromCaller } from "../lib/paths";
import { conclude } from "../lib/tally";

export default async function testEditor(args) {
  const options = { grep: { type: "string" }, reverse: { type: "boolean" }, vsix: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  return conclude(await runSuites(positionals, { ...values, vsix: values.vsix && fromCaller(values.vsix) }));
}
