import { literalsIn, withoutLiterals } from "../code";
import type { Dependency } from "../model";

type Entry = Omit<Dependency, "line">;
type Artifact = Omit<Entry, "section">;

const COORDINATES = /^([^\s:]+:[^\s:@]+)(?::(.*))?$/;
const ACCESSOR = /\b(?:(?:libs|\w+Libs|projects|deps|[A-Z]\w*)(?:\.\w+)+|gradleApi|gradleTestKit|localGroovy)/;

/** A reader for the statements of each block. It gives undefined for one that it does not understand. */
export const STATEMENT_READERS: Record<string, (statement: string) => Entry[] | undefined> = {
  dependencies: readDependency,
  plugins: readPlugin,
  repositories: readRepository,
};

function readDependency(statement: string): Entry[] | undefined {
  if (/^(?:def|va[lr]) /.test(statement)) return /^\w+ \w+ = ["'][\w.-]*["']$/.test(statement) ? [] : undefined;
  const [, section, rest = ""] = /^(?:add\()?["']?(\w+)["']?[ (,](.*)/.exec(statement) ?? [];
  if (section === undefined) return undefined;
  const brace = withoutLiterals(`${rest}{`).indexOf("{");
  // The closure can force a version or exclude modules.
  const closure = rest
    .slice(brace)
    .replace(/\bbecause[ (]+(["']).*?\1/, "")
    .replace(/[^\w.*+-]+/g, " ")
    .trim();
  return artifactsIn(rest.slice(0, brace))?.map((artifact) => ({
    ...artifact,
    version: `${artifact.version} ${closure}`.trim(),
    section,
  }));
}

function artifactsIn(call: string): Artifact[] | undefined {
  const strings = literalsIn(call).map(({ value }) => value);
  if (/\b(?:project|files|fileTree)\(/.test(call))
    return [{ name: strings.join(" ") || call, version: "", role: "local" }];
  const field = (name: string) => new RegExp(String.raw`\b${name} ?[:=] ?["']([^"']*)`).exec(call)?.[1];
  const [group, name] = [field("group"), field("name")];
  if (group && name) return [{ name: `${group}:${name}`, version: field("version") ?? "" }];
  if (/\bkotlin\(/.test(call))
    return [{ name: `org.jetbrains.kotlin:kotlin-${strings[0] ?? ""}`, version: strings[1] ?? "" }];
  const listed = strings.flatMap((value) => {
    const [, module, version = ""] = COORDINATES.exec(value) ?? [];
    return module === undefined ? [] : [{ name: module, version }];
  });
  if (listed.length > 0) return listed;
  // The catalog that an accessor points into names the package, and is read when it changes.
  const accessor = ACCESSOR.exec(call)?.[0];
  return accessor === undefined ? undefined : [{ name: accessor, version: "", role: "indirect" }];
}

// A plugin with no version is part of Gradle or of the build itself.
function readPlugin(statement: string): Entry[] {
  const alias = /^alias\(([\w.]+)/.exec(statement)?.[1];
  if (alias !== undefined) return [{ name: alias, version: "", section: "plugin", role: "indirect" }];
  const [, kind, id = "", version] =
    /^(id|kotlin)[ (]+["']([^"']+)["'][ ).]*version[ ("']+([^"') ]+)/.exec(statement) ?? [];
  return version === undefined
    ? []
    : [{ name: kind === "id" ? id : `org.jetbrains.kotlin.${id}`, version, section: "plugin" }];
}

function readRepository(statement: string): Entry[] {
  const name =
    /\b\w+:\/\/[^"'\s]+/.exec(statement)?.[0] ??
    /^(?:maven(?:Central|Local)|google|jcenter|gradlePluginPortal)\b/.exec(statement)?.[0];
  return name === undefined ? [] : [{ name, version: "", section: "repository", role: "source" }];
}
