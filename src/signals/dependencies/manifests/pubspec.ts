import { parseYaml, stringAt } from "../../data";
import { createLocator } from "../lines";
import type { Manifest } from "../model";
import { entriesOf } from "./tables";

export async function readPubspec(text: string): Promise<Manifest> {
  const data = await parseYaml(text);
  const locate = createLocator(text);
  const declared = ["dependencies", "dev_dependencies"].flatMap((section) => entriesOf(data, [section], locate));
  return {
    name: stringAt(data, "name"),
    dependencies: [
      ...declared.map((entry) => (entry.version.startsWith("sdk=") ? { ...entry, role: "indirect" as const } : entry)),
      ...entriesOf(data, ["dependency_overrides"], locate, "indirect"),
    ],
  };
}
