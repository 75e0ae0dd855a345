const SYSTEM = "aix|android|darwin|dragonfly|[a-z]+bsd|illumos|ios|js|linux|plan9|solaris|wasip1|windows";
const PROCESSOR = "wasm|386|amd64|arm|arm64|s390x|ppc64(?:le)?|riscv64";
const SUFFIX = new RegExp(`(?:_(${SYSTEM}))?(?:_(${PROCESSOR}))?_test\\.go$`);
const IS_SYSTEM = new RegExp(`^(?:${SYSTEM})$`);

/** The system and the processor that a file's name limits it to. */
export const platformOf = (path: string): string[] => SUFFIX.exec(path)?.slice(1).filter(Boolean) ?? [];

/** Whether a build constraint's reason to skip cannot hold where a file of this name is built at all. */
export function isRuledOut(reason: string, path: string): boolean {
  const own = platformOf(path);
  const system = own.find((name) => IS_SYSTEM.test(name));
  if (!reason.startsWith("!")) return system !== undefined && IS_SYSTEM.test(reason) && reason !== system;
  const isUnix = system !== undefined && !/^(?:windows|plan9|js|wasip1)$/.test(system);
  const accepted = reason.replace(/^!\(?|\)$/g, "").split(/ (?:\|\| )?/);
  return accepted.some((name) => own.includes(name) || (name === "unix" && isUnix));
}
