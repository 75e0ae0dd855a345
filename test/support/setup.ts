import { isolateEnvironment } from "./environment";
import { removeTemporaryFolders, temporaryFolder } from "./temporary";

isolateEnvironment();
// No test uses TLS, and loading extra certificates slows each of the many processes that they start.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Parallel workers make their folders inside this one, so those go with it. */
export function mochaGlobalSetup() {
  process.env.TMPDIR = process.env.TEMP = temporaryFolder();
}

export const mochaGlobalTeardown = removeTemporaryFolders;
