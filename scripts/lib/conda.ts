import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProgram } from "../editor/processes";
import { SetupError } from "./failure";
import { CACHE, findProgram } from "./paths";

/** One version of a program from conda-forge, in a folder of its own in the cache. */
export function condaPackage(name, version) {
  const prefix = join(CACHE, `${name}-${version}`);
  const complete = join(prefix, "is-complete");
  const isInstalled = () => existsSync(complete);

  function install() {
    if (isInstalled()) return;
    const installer = findProgram("micromamba", "mamba", "conda");
    if (!installer) {
      throw new SetupError(`${name} comes from conda-forge. Install micromamba (or mamba or conda) on your PATH.`);
    }
    console.log(`Installing ${name} ${version} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(CACHE, { recursive: true });
    const source = ["--override-channels", "--channel", "conda-forge", `${name}=${version}`];
    runProgram(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...source]);
    writeFileSync(complete, "");
  }

  return { prefix, isInstalled, install };
}
