import { parseToml, stringAt } from "../../data";
import { createLocator } from "../lines";
import type { Manifest } from "../model";
import { entriesOf, keysAt } from "./tables";

const TABLES = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];

export async function readCargoToml(text: string): Promise<Manifest> {
  const data = await parseToml(text);
  const locate = createLocator(text);
  const owners = [[], ["workspace"], ...keysAt(data, "target")];
  const declared = owners.flatMap((owner) =>
    TABLES.flatMap((table) =>
      // The key of a renamed dependency is only what the code calls it.
      entriesOf(data, [...owner, table], locate).map((entry) => ({
        ...entry,
        name: stringAt(data, ...owner, table, entry.name, "package") ?? entry.name,
      })),
    ),
  );
  const patches = [...keysAt(data, "patch"), ["replace"]].flatMap((keys) => entriesOf(data, keys, locate, "indirect"));
  return { name: stringAt(data, "package", "name"), dependencies: [...declared, ...patches] };
}
