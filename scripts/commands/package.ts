import { parseArgs } from "node:util";
import { name, version } from "../../package.json";
import { fromCaller } from "../lib/paths";
import { writeVsix } from "../lib/vsix";

export default async function packageExtension(args) {
  const { values } = parseArgs({ args, options: { out: { type: "string" } } });
  await writeVsix(values.out ? fromCaller(values.out) : `${name}-${version}.vsix`);
  return 0;
}
