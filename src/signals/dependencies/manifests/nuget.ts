import type { Dependency, Manifest } from "../model";
import { inheritedVersions } from "./properties";
import { childText, expand, parseElements, type Element } from "./xml";

const ITEMS = [
  "PackageReference",
  "PackageVersion",
  "GlobalPackageReference",
  "PackageDownload",
  "DotNetCliToolReference",
];
const OWN_PROPERTY =
  /^(?:Version(?:Prefix|Suffix)|(?:Assembly\w*|File|Informational|Package\w*|Product|Application\w*|Release|Major|Minor|Patch|Lang|Schema|Tools|\w*VisualStudio|\w*(?:Framework|Platform(?:Min)?))Version)$/;

/** A project file, `Directory.Packages.props` or `packages.config`. */
export function readNuget(text: string): Manifest {
  const elements = parseElements(text);
  if (!["Project", "packages"].includes(elements[0]?.name ?? "")) throw new Error("Not a project");
  const declared = elements.filter((element) => element.parent?.name === "PropertyGroup");
  const properties = new Map(declared.map(({ name, text }) => [name, text]));
  const entries = elements.flatMap(entriesOf);
  const versions = entries.map(({ version }) => version).join();
  const resolve = (value: string) => expand(value, /\$\((\w+)\)/g, properties);
  return {
    name: properties.get("PackageId"),
    dependencies: [
      ...entries.map((entry) => ({ ...entry, name: resolve(entry.name), version: resolve(entry.version) })),
      ...inheritedVersions(declared, (name) => versions.includes(`$(${name})`), OWN_PROPERTY),
    ],
  };
}

function entriesOf(element: Element): Dependency[] {
  const { name: kind, line } = element;
  const field = (name: string) => childText(element, name);
  const version = field("VersionOverride") ?? field("Version") ?? "";
  const each = (list: string | undefined, rest: Omit<Dependency, "name" | "line">) =>
    (list?.match(/[^;\s]+/g) ?? []).map((name) => ({ name, line, ...rest }));
  if (kind === "Sdk") {
    // An SDK with a version is fetched as a package.
    const sdks = version === "" ? element.text : `${field("Name") ?? ""}/${version}`;
    return [...sdks.matchAll(/(?<![\w.])([\w.]+)\/([^;]+)/g)].flatMap(([, name, pin = ""]) =>
      each(name, { version: pin, section: "Sdk" }),
    );
  }
  if (kind === "package") return each(field("id"), { version, section: "" });
  if (kind === "ProjectReference") return each(field("Include"), { version: "", section: kind, role: "local" });
  if (/^Restore(?:AdditionalProject)?Sources$/.test(kind))
    return each(element.text, { version: "", section: kind, role: "source" });
  if (!ITEMS.includes(kind)) return [];
  // With no version here, the package is one that the repository already pins centrally.
  const role = version === "" ? "indirect" : undefined;
  return each(field("Include") ?? field("Update"), { version, section: kind, role });
}
