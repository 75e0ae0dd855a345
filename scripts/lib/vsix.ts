import { createVSIX } from "@vscode/vsce";
import { ROOT } from "./paths";

/** Packs the built extension. `.vscodeignore` lists what goes in. */
export async function writeVsix(packagePath) {
  await createVSIX({
    cwd: ROOT,
    packagePath,
    dependencies: false,
    // With no public repository to point at, the README's links stay relative.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
