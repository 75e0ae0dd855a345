import type { Ecosystem } from "./model";

/** A name as its registry compares it. */
export function canonicalName(name: string, ecosystem: Ecosystem | undefined): string {
  if (ecosystem === "python" || ecosystem === "cargo") return name.toLowerCase().replace(/[-_.]+/g, "-");
  // A new major version of a Go module has a new path.
  if (ecosystem === "go") return name.replace(/[/.]v\d+$/, "");
  return ecosystem === "nuget" || ecosystem === "php" ? name.toLowerCase() : name;
}

const wordsOf = (text: string) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

// Last parts of a name that people would use for something else.
const GENERIC = /^(?:core|common|utils?|api|cli|sdk|client|server|types|tests?|lib|go|js|node|config|parser|plugin)$/;

/** Gives the test of whether a description names a package, in full or as people shorten it. */
export function createMentionTest(description: string): (name: string, ecosystem: Ecosystem | undefined) => boolean {
  const words = wordsOf(description);
  return (name, ecosystem) => {
    const full = canonicalName(name, ecosystem);
    const last = full.split(/[/:]/).at(-1) ?? full;
    const isShortened = (ecosystem !== "npm" || full.startsWith("@types/")) && !GENERIC.test(last);
    return words.includes(wordsOf(full)) || (isShortened && words.includes(wordsOf(last)));
  };
}
