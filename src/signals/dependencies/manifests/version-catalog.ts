import { at, entriesAt, parseToml, stringAt } from "../../data";
import { createLocator } from "../lines";
import type { Dependency, Manifest } from "../model";
import { describeSpec } from "./tables";

export async function readVersionCatalog(text: string): Promise<Manifest> {
  const data = await parseToml(text);
  const locate = createLocator(text);
  const used = new Set<string>();
  const entryOf = (section: string, alias: string, spec: unknown): Dependency => {
    const parts = stringAt(spec)?.split(":");
    const nameParts = section === "plugins" ? 1 : 2;
    const reference = stringAt(spec, "version", "ref");
    if (reference !== undefined) used.add(reference);
    const version =
      parts?.[nameParts] ?? (reference === undefined ? at(spec, "version") : at(data, "versions", reference));
    const name =
      parts?.slice(0, nameParts) ?? ["id", "module", "group", "name"].flatMap((key) => stringAt(spec, key) ?? []);
    return { name: name.join(":"), version: describeSpec(version ?? ""), section, line: locate(`[${section}]`, alias) };
  };
  const entries = ["libraries", "plugins"].flatMap((section) =>
    entriesAt(data, section).map(([alias, spec]) => entryOf(section, alias, spec)),
  );
  const loose = entriesAt(data, "versions")
    .filter(([name]) => !used.has(name))
    .map(([name, spec]): Dependency => ({
      name,
      version: describeSpec(spec),
      section: "versions",
      line: locate("[versions]", name),
      role: "indirect",
    }));
  return { dependencies: [...entries, ...loose] };
}
