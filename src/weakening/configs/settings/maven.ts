import { branch, type Data, get, select } from "../data/tree";
import { MAVEN_PROPERTIES } from "./keys";
import type { Profile, Setting, Vocabulary } from "./model";
import { namedGatesOf, profileOf } from "./read";

const SUREFIRE: Vocabulary = {
  include: "includes/include suiteXmlFiles/*",
  expression: "groups|test",
  exclude: "excludes/exclude excludedGroups",
  skipsTests: "skip|skipTests|skipITs|skipExec",
  ignoresFailures: "testFailureIgnore",
  "!emptyPasses": "failIfNoTests",
  retries: "rerunFailingTestsCount",
  other: "*",
};

const JACOCO: Vocabulary = {
  minimum: "**/limit/minimum check/lineRate|branchRate|totalLineRate|totalBranchRate",
  slack: "**/limit/maximum",
  unmeasured: "**/excludes/exclude",
  gateOff: "skip",
  "!gateOff": "**/haltOnFailure",
};

const LINTER: Vocabulary = {
  skipsTests: "skip",
  extra: "failsOnError|includeTestSourceDirectory|includeTests",
  "!ignoresFailures": "failOnViolation|failOnError|failsOnError",
};

const PLUGINS = [
  { tool: "Surefire", artifact: "maven-surefire-plugin", keys: SUREFIRE },
  { tool: "Failsafe", artifact: "maven-failsafe-plugin", keys: SUREFIRE },
  { tool: "JaCoCo", artifact: "jacoco-maven-plugin", keys: JACOCO },
  { tool: "Cobertura", artifact: "cobertura-maven-plugin", keys: JACOCO },
  { tool: "Checkstyle", artifact: "maven-checkstyle-plugin", keys: LINTER },
  { tool: "PMD", artifact: "maven-pmd-plugin", keys: LINTER },
  { tool: "SpotBugs", artifact: "spotbugs-maven-plugin", keys: LINTER },
];

/** A profile for each plugin and named test execution, in the build and in Maven profiles that are on unasked. */
export function mavenProfiles(root: Data): Profile[] {
  const project = get(root, "project");
  if (!project) return [];
  const properties = propertiesOf(project);
  const profiles = select(project, "profiles/profile").map(({ data }) => data);
  const builds = [project, ...profiles.filter((profile) => !isOptIn(profile))];
  const unitTest = get(project, "build", "unitTest");
  return [
    profileOf("Maven", properties, MAVEN_PROPERTIES),
    profileOf("Maven", project, { include: "**/modules/module" }, "modules"),
    profileOf("Maven", project, { engine: "**/dependency/artifactId" }, "engines"),
    ...(get(project, "parent") ? [] : [checkingPlugins(project)]),
    ...builds
      .slice(1)
      .map((build) => profileOf("Maven", propertiesOf(build), MAVEN_PROPERTIES, `${idOf(build)} properties`)),
    ...propertyGates(properties, builds.slice(1), root),
    ...(unitTest ? [profileOf("Maven", unitTest, SUREFIRE, "unitTest")] : []),
    ...builds.flatMap((build) => pluginsOf(build, properties, build === project)),
    ...profiles.filter(isOptIn).flatMap((profile) => pluginsOf(profile, properties, false).filter(isGate)),
  ];
}

/** With no parent to inherit it from, a plugin that leaves the build no longer runs. */
function checkingPlugins(project: Data): Profile {
  const profile = profileOf("Maven", project, { extra: "**/build/plugins/plugin/artifactId" }, "plugins");
  const checks = ({ value }: Setting) => PLUGINS.some(({ artifact, keys }) => artifact === value && keys !== SUREFIRE);
  return { ...profile, settings: profile.settings.filter(checks) };
}

/** A property may move between the build and its Maven profiles. One that overrides the build's is a gate of its own. */
function propertyGates(main: Data, profiles: Data[], root: Data): Profile[] {
  const gates = (id: string, values: Data[]) => ({ ...namedGatesOf(values, root), id: `${id} gates` });
  const overrides = ({ key }: Data) => get(main, key) !== undefined;
  const others = profiles.flatMap((profile) => propertiesOf(profile).children.filter((each) => !overrides(each)));
  return [
    gates("", [...main.children, ...others]),
    ...profiles.map((each) => gates(`profile ${idOf(each)}`, propertiesOf(each).children.filter(overrides))),
  ];
}

const isOptIn = (profile: Data) =>
  !/^(?:activeByDefault|jdk|os)$/.test(get(profile, "activation")?.children[0]?.key ?? "");
const isGate = ({ tool }: Profile) => tool === "JaCoCo" || tool === "Cobertura";

function pluginsOf(build: Data, properties: Data, isMain: boolean): Profile[] {
  const plugins = select(build, "build/**/plugin").map(({ data }) => data);
  return PLUGINS.flatMap(({ tool, artifact, keys }) => {
    const uses = plugins.filter((plugin) => get(plugin, "artifactId")?.text === artifact);
    // The main build has Surefire whether or not it names it.
    if (uses.length === 0 && !(isMain && tool === "Surefire")) return [];
    const executions = uses.flatMap((plugin) => select(plugin, "executions/execution").map(({ data }) => data));
    const apart = keys === SUREFIRE ? executions.filter((execution) => !/^(?:default|$)/.test(idOf(execution))) : [];
    const read = (holders: Data[], id: string) => {
      const children = holders.flatMap((holder) => get(holder, "configuration")?.children ?? []);
      const configuration = interpolate(branch("map", children, (holders[0] ?? build).entry), properties);
      return profileOf(tool, configuration, keys, `${isMain ? "" : `profile ${idOf(build)}`} ${tool} ${id}`);
    };
    const shared = [...uses, ...executions.filter((execution) => !apart.includes(execution))];
    return [read(shared, ""), ...apart.map((execution) => read([execution], idOf(execution)))];
  });
}

const propertiesOf = (holder: Data) => get(holder, "properties") ?? branch("map", [], holder.place);
const idOf = (holder: Data) => get(holder, "id")?.text ?? "";

/** A value that is just `${property}` stands where the property is set. */
function interpolate(data: Data, properties: Data): Data {
  const name = /^\$\{([^}]+)\}$/.exec(data.text)?.[1];
  const property = name === undefined ? undefined : get(properties, name);
  if (property) return { ...property, key: data.key };
  return { ...data, children: data.children.map((child) => interpolate(child, properties)) };
}
