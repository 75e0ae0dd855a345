import { foldersAbove } from "../../change/related-paths";
import { memoized } from "../collections";
import type { Language } from "../model/language";
import { mentions } from "../model/words";
import { isConstant } from "./names";
import { beside, filesOf, folderOf, groupsIn, isTestCode, moduleOf } from "./paths";

type Locate = Language["locate"];

interface Import {
  /** The text that lists what it binds. */
  names: string;
  module: string;
}

const importsBy = (...patterns: RegExp[]) =>
  memoized(({ text }: { text: string }) =>
    patterns.flatMap((pattern) =>
      Array.from(text.matchAll(pattern), ({ groups }): Import => ({
        names: groups?.names ?? "",
        module: groups?.module ?? "",
      })),
    ),
  );

/** The modules that bind a name, or else those whose every name is taken over. */
function binding(name: string, imports: Import[]): string[] {
  const named = imports.filter(({ names }) => mentions(names, name));
  return (named.length > 0 ? named : imports.filter(({ names }) => names.trim() === "*")).map(({ module }) => module);
}

const scriptImports = importsBy(
  /^(?:import|export)(?<names>[\w\s,{}*$]{1,2000}?)from *["'](?<module>[^"'\n]+)/gm,
  /\b(?:const|let|var)(?<names>[\w\s,{}:$]{1,2000})= *(?:require|await import)\(["'](?<module>[^"'\n]+)/g,
);

export const scriptModulesOf = (name: string, file: { text: string }) => binding(name, scriptImports(file));

/** By `import` or `require`: a relative path, or an alias such as `@/test/helpers`. */
export const inScriptModules: Locate = ({ owner, name }, file, paths) => {
  const modules = scriptModulesOf(owner ?? name, file).flatMap((module) => {
    const path = module.startsWith(".") ? beside(file.path, module) : /^(?:[@~#]\/?)?(.*)/.exec(module)?.[1];
    return path && (isConstant(name) || isTestCode(`${path}/`)) && /^[.~#]|^@\/|^tests?\//.test(module)
      ? moduleOf(path)
      : [];
  });
  return filesOf(modules, file.path, paths);
};

const pythonImports = importsBy(
  /^[ \t]*from (?<module>[\w.]+) import (?<names>\([^)]{1,4000}\)|.*)/gm,
  /^[ \t]*import (?<names>(?<module>[\w.]+).*)/gm,
);

/** By import, in the modules of the file's base classes, or as a fixture in a `conftest.py` above. */
export const inPythonModules: Locate = ({ owner, name }, file, paths) => {
  const imports = pythonImports(file);
  const isInherited = !owner && file.text.includes(`self.${name}(`);
  const bases = isInherited
    ? groupsIn(file.text, /^class \w+\(([^)]*)\)/gm).flatMap((list) => list.match(/(?<![\w.])\w+/g) ?? [])
    : [];
  const imported = [owner ?? name, ...new Set(bases)].flatMap((each) => binding(each, imports));
  const modules = imported.flatMap((module) => {
    const [, dots = "", rest = ""] = /^(\.*)(.*)/.exec(module) ?? [];
    const path = dots
      ? beside(file.path, "../".repeat(dots.length - 1) + rest.replaceAll(".", "/"))
      : rest.replaceAll(".", "/");
    return owner ? [`${path}/${owner}`, path] : path;
  });
  // A bare name may be that of a module beside the file.
  const own = modules.filter(
    (module) =>
      isConstant(name) || isTestCode(`${module}/`) || /^\w*(?:help|util|common|support|base)\w*$/.test(module),
  );
  const isFixture =
    imported.length === 0 && new RegExp(`^[ \\t]*(?:async )?def [^)]*[(, ]${name}[,:)]`, "m").test(file.text);
  const shared = isFixture ? foldersAbove(file.path).map((folder) => `${folder}conftest.py`) : [];
  return [...filesOf(own, file.path, paths), ...shared.filter((path) => paths().includes(path)).reverse()];
};

/** In the other test files of the package, or in an imported package of test code. */
export const inGoPackages: Locate = ({ owner }, { path, text }, paths) => {
  const imported = groupsIn(text, /^\s*(?:import )?(?:\w+ )?"([\w./-]+)"$/gm).find((each) =>
    `/${each}`.endsWith(`/${owner}`),
  );
  if (!imported) return paths().filter((other) => folderOf(other) === folderOf(path));
  if (!imported.includes(".") || imported.includes("/testify/") || !isTestCode(`${imported}/`)) return [];
  return paths().filter((other) => folderOf(other) !== "" && `/${imported}/`.endsWith(`/${folderOf(other)}`));
};

const INHERITED =
  /\b(?:extends|^\s*use) +\\?(?:\w+[\\.])*(\w+)|^import static (?:\w+\.)*(\w+)\.[\w*]+;|^(?:global )?using static (?:\w+\.)*(\w+);|\bclass [^:{\n]+: *(\w+)/gm;

/** In the file named after the class that owns it: one that is named, extended, mixed in or imported statically. */
export const inClassFiles: Locate = ({ owner, name }, { path, text }, paths) => {
  const inherited = Array.from(text.matchAll(INHERITED), (match) => match.slice(1).find(Boolean) ?? "");
  const classes = owner ? [owner] : [...inherited, name, `${name}Attribute`];
  return filesOf(
    classes.filter((each) => /^[A-Z]/.test(each)),
    path,
    paths,
  );
};

/** In a required file, or in the helpers and support files that runners load for every test. */
export const inRubyFiles: Locate = (_, { path, text }, paths) => {
  const required = groupsIn(text, /^\s*require(?:_relative)? *\(?["'](?:\.\.?\/)*([^"'\n]+)/gm).map(moduleOf);
  const shared = paths().filter((other) =>
    /(?:^|\/)(?:spec|test)\/(?:(?:\w+_)?helper\.rb$|(?:support|helpers)\/)/.test(other),
  );
  return [...filesOf(required, path, paths), ...shared];
};

/** In a module that the file declares or uses. */
export const inRustModules: Locate = ({ owner, name }, { path, text }, paths) => {
  const uses = groupsIn(text, /^\s*(?:pub )?use ([^;]{1,2000});/gm).filter(
    (use) => mentions(use, owner ?? name) || use.endsWith("*"),
  );
  const modules = [...uses.flatMap((use) => use.match(/\w+(?=::)/g) ?? []), ...(owner ? [owner] : [])];
  const declared = name.endsWith("!") ? groupsIn(text, /^\s*(?:pub )?mod (\w+);/gm) : [];
  const mayServeTests = (module: string) => isTestCode(`${module}/`) || /common|support|util|help/.test(module);
  return filesOf([...modules, ...declared].filter(mayServeTests), path, paths);
};
