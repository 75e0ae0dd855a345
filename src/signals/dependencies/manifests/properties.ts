import type { Dependency } from "../model";

/**
 * Properties named like a package's version that the file itself never uses: a parent sets them for its modules.
 * `own` matches the names of the project's own version and of its language level.
 */
export function inheritedVersions(
  properties: { name: string; text: string; line: number }[],
  isUsed: (name: string) => boolean,
  own: RegExp,
): Dependency[] {
  return properties
    .filter(
      ({ name, text }) => /.version$|^version./i.test(name) && /^\d/.test(text) && !own.test(name) && !isUsed(name),
    )
    .map(({ name, text, line }) => ({ name, version: text, section: "version property", line, role: "indirect" }));
}
