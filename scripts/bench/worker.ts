// Runs one benchmark in a process of its own, so that none inherits another's heap or warm caches.
import { createRequire } from "node:module";
import { isolateEnvironment } from "../../test/support/environment";
import { removeTemporaryFolders } from "../../test/support/temporary";
import { describeFailure } from "../lib/failure";

async function measure(file) {
  process.once("exit", removeTemporaryFolders);
  isolateEnvironment();
  return createRequire(file)(file).default();
}

measure(process.argv[2]).then(
  (rows) => process.send(rows, () => process.exit(0)),
  (error) => {
    console.error(describeFailure(error));
    process.exit(1);
  },
);
