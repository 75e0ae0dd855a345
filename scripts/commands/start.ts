import { mkdtempSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createDemo } from "../demo/create";
import { openEditor } from "../editor/open";
import { SetupError } from "../lib/failure";
import { fromCaller } from "../lib/paths";

export default async function start(args) {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length > 1) throw new SetupError("Give one folder, or none for the demo: npm start -- PATH");
  await (positionals.length === 1 ? openOwnRepository(fromCaller(positionals[0])) : openDemo());
  return 0;
}

function openOwnRepository(folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SetupError(`${folder} is not a folder. Give the path of a git repository, or none for the demo.`);
  }
  return openEditor(folder, { trust: true });
}

function openDemo() {
  // The folder stays afterwards, since it may hold the developer's experiments.
  const folder = createDemo(realpathSync(mkdtempSync(join(tmpdir(), "premerge-demo-"))));
  console.log(`The demo repository is in ${folder}`);
  return openEditor(folder, { trust: false });
}
