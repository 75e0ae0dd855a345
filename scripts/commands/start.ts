import { mkdtempSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { removeTemporaryFolders } from "../../test/support/temporary";
import { createDemo } from "../demo/create";
import { hostDemo } from "../demo/github";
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

async function openDemo() {
  // The folder stays afterwards, since it may hold the developer's experiments.
  const folder = createDemo(realpathSync(mkdtempSync(join(tmpdir(), "premerge-demo-"))));
  console.log(`The demo repository is in ${folder}`);
  const github = await hostDemo(folder);
  Object.assign(process.env, github.env);
  console.log(`Its pull requests are made up, and come from a stand-in for GitHub at ${github.url}`);
  try {
    await openEditor(folder, { trust: false });
  } finally {
    await github.stop();
    removeTemporaryFolders();
  }
}
