import type { Dependency, Manifest } from "../model";

type Entry = Omit<Dependency, "line">;

export function readGoMod(text: string): Manifest {
  const manifest: Manifest = { dependencies: [] };
  let block: string | undefined;
  text.split("\n").forEach((line, index) => {
    const words = line.replace(/\/\/.*/, "").match(/[()]|[^\s"`()]+/g) ?? [];
    if (words.length === 0) return;
    const [directive = "", ...values] = block === undefined ? words : [block, ...words];
    if (!/^[a-z]+$/.test(directive)) throw new Error("Not a directive");
    if (values[0] === "(" || values[0] === ")") block = values.includes(")") ? undefined : directive;
    else if (directive === "module") manifest.name = values[0];
    else {
      const entry = entryOf(directive, values, /\/\/\s*indirect\b/.test(line));
      if (entry) manifest.dependencies.push({ ...entry, line: index + 1 });
    }
  });
  if (block !== undefined) throw new Error("An unclosed block");
  const siblings = new Set(manifest.dependencies.filter(({ role }) => role === "local").map(({ name }) => name));
  for (const dependency of manifest.dependencies) if (siblings.has(dependency.name)) dependency.role = "local";
  return manifest;
}

function entryOf(directive: string, [name = "", ...rest]: string[], indirect: boolean): Entry | undefined {
  const version = rest.join(" ");
  if (directive === "require") {
    if (rest.length !== 1) throw new Error("Not a module and a version");
    return indirect ? { name, version, section: "indirect", role: "indirect" } : { name, version, section: directive };
  }
  if (!["replace", "exclude", "tool"].includes(directive)) return undefined;
  return { name, version, section: directive, role: /=> \.{0,2}(?:\/|$)/.test(version) ? "local" : "indirect" };
}
