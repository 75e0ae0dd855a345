import { entriesAt, isTable, listAt, parseJson, stringAt } from "../../data";
import { createLocator } from "../lines";
import type { Dependency, Manifest } from "../model";
import { describeSpec, entriesOf } from "./tables";

export async function readComposerJson(text: string): Promise<Manifest> {
  const data = await parseJson(text);
  if (!isTable(data)) throw new Error("Not an object");
  const locate = createLocator(text);
  const packages = ["require", "require-dev"].flatMap((section) => entriesOf(data, [section], locate));
  const repositories = isTable(data.repositories)
    ? entriesAt(data.repositories).map(([, repository]) => repository)
    : listAt(data.repositories);
  const sources = repositories.map((repository): Dependency => {
    const name = stringAt(repository, "url") ?? describeSpec(repository);
    return { name, version: "", section: "repositories", line: locate("repositories", name), role: "source" };
  });
  return { name: stringAt(data, "name"), dependencies: [...packages.map(withRole), ...sources] };
}

// A name with no vendor is PHP itself or one of its extensions, which no registry supplies.
function withRole(dependency: Dependency): Dependency {
  if (dependency.version === "self.version") return { ...dependency, role: "local" };
  return dependency.name.includes("/") ? dependency : { ...dependency, role: "indirect" };
}
