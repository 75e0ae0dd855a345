import { PremergeError } from "../errors";
import { fullName, parseReference, type RepositoryAddress, sameRepository } from "../github/address";

/** Pull requests as a user names them. A bare number is in the repository that the others name, if any does. */
export function parsePicks(names: readonly string[]): { picked: number[]; repository?: RepositoryAddress } {
  const references = names.map((name) => parseReference(name));
  const [repository, ...others] = references.flatMap((reference) => reference.repository ?? []);
  const stranger = repository && others.find((other) => !sameRepository(other, repository));
  if (stranger) {
    const problem = `The pull requests are in both ${fullName(repository)} and ${fullName(stranger)}.`;
    throw new PremergeError("bad-argument", problem, "Compare those of one repository.");
  }
  return { picked: references.map(({ number }) => number), repository };
}
