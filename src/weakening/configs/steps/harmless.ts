import type { Word } from "../settings/arguments";
import { isIdleChecker } from "./programs";
import { textsOf } from "./wrappers";

const raw = String.raw;

/** Matched against the words as written, since `bin/test` is not the shell's `test`. */
const HARMLESS = new RegExp(
  `^(?:${[
    raw`echo|printf|true|/bin/true|false|:|exit|test|\[|sleep|export|set|unset|cd|pushd|popd|pwd|which`,
    "ls|cat|tee|head|tail|cp|mv|rm|rimraf|ln|mkdir|touch|chmod|tar|unzip",
    "(?:pip3?|uv pip|uv|poetry|pipenv|pdm|pipx|conda|mamba|micromamba|choco|gem|bundle|apt|apt-get|brew|go|cargo|dotnet|docker|vite|next|ng|swift)" +
      raw`(?: -\S+)* (?:install|sync|update|restore|fetch|get|mod|clean|build)`,
    "rustup|webpack|rollup|esbuild|tsup|babel",
    raw`(?:\./)?(?:mvnw?|gradlew?)(?: (?:-\S+|clean|compile|assemble|jar))+$`,
    raw`(?:\./)?(?:mvnw?|gradlew?) .*(?:-DskipTests|-Dmaven\.test\.skip|(?:-x|--exclude-task) :?(?:test|check))\S*`,
    raw`action (?:checkout|cache|setup-\S+|(?:up|down)load-artifact|(?:rust-)?toolchain|rust-cache|action-setup)`,
  ].join("|")})(?: |$)`,
);

/** Whether a command that is not recognized as a check is known to be none: a message, a chore, an install or a build. */
export function isHarmless(words: readonly Word[]): boolean {
  return HARMLESS.test(words.map(({ text }) => text).join(" ")) || isIdleChecker(textsOf(words));
}

/** The same for a script or target whose definition is not at hand. */
export const isHarmlessScript = (name: string) => /^(?:install|build|compile|clean)$/.test(name);
