import type { Dependency, Manifest } from "../model";
import { inheritedVersions } from "./properties";
import { childText, expand, parseElements, type Element } from "./xml";

const ARTIFACTS = ["dependency", "plugin", "extension", "parent", "path"];
const OWN_VERSION = /^\$\{(?:(?:project|pom)\.(?:parent\.)?version|revision)\}/;
const OWN_PROPERTY = /^(?:java|jdk|project|maven)[.-]?version$|release|\b(?:rc|bc|compiler)\b/i;

export function readPom(text: string): Manifest {
  const elements = parseElements(text);
  const [project] = elements;
  if (project?.name !== "project") throw new Error("Not a project");
  const parent = project.children.find(({ name }) => name === "parent");
  const own = (field: string) => childText(project, field) ?? childText(parent, field) ?? "";
  const declared = elements.filter((element) => element.parent?.name === "properties");
  // The project's properties come last, to win over those of a profile.
  const ordered = [...declared, ...declared.filter((element) => element.parent?.parent === project)];
  const properties = new Map([
    ["project.groupId", own("groupId")],
    ...ordered.map(({ name, text }) => [name, text] as const),
  ]);
  const resolve = (value: string) => expand(value, /\$\{([^${}]+)\}/g, properties);

  const artifactOf = (element: Element): Dependency => {
    const group = resolve(childText(element, "groupId") ?? "org.apache.maven.plugins");
    const version = childText(element, "version") ?? "";
    // A sibling's version is the project's own, and a release changes both.
    const isOwnVersion =
      OWN_VERSION.test(version) || (group === own("groupId") && resolve(version) === resolve(own("version")));
    return {
      name: `${group}:${resolve(childText(element, "artifactId") ?? "")}`,
      version: isOwnVersion ? "" : [resolve(version), ...qualifiersOf(element)].join(" ").trim(),
      section: sectionOf(element),
      line: element.children.find(({ name }) => name === "artifactId")?.line ?? element.line,
      role: isOwnVersion || (group === own("groupId") && version === "") ? "local" : undefined,
    };
  };
  const artifacts = elements.filter((element) => ARTIFACTS.includes(element.name) && childText(element, "artifactId"));
  const versions = artifacts.map((element) => childText(element, "version")).join();
  return {
    name: `${own("groupId")}:${own("artifactId")}`,
    dependencies: [
      ...artifacts.map(artifactOf),
      ...elements.filter(isRepositoryUrl).map(({ text: url, line }): Dependency => ({
        name: resolve(url),
        version: "",
        section: "repository",
        line,
        role: "source",
      })),
      ...inheritedVersions(declared, (name) => versions.includes(`\${${name}}`), OWN_PROPERTY),
    ],
  };
}

function qualifiersOf(artifact: Element): string[] {
  const exclusions = artifact.children.find(({ name }) => name === "exclusions")?.children ?? [];
  const without = exclusions.map((exclusion) => `without ${childText(exclusion, "artifactId") ?? ""}`).sort();
  return [childText(artifact, "classifier") ?? [], ...without].flat();
}

function sectionOf(artifact: Element): string {
  if (artifact.name !== "dependency") return artifact.name;
  const owner = artifact.parent?.parent?.name;
  return owner === "dependencyManagement" || owner === "plugin" ? owner : (childText(artifact, "scope") ?? "compile");
}

function isRepositoryUrl({ name, parent }: Element): boolean {
  return name === "url" && ["repositories", "pluginRepositories"].includes(parent?.parent?.name ?? "");
}
