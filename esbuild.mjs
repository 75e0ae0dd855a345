import { build, context, transform } from "esbuild";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { require as requireSource } from "tsx/cjs/api";

const TREE_SITTER = "node_modules/@vscode/tree-sitter-wasm/wasm";
const GRAMMARS = ["javascript", "typescript", "tsx", "python", "go", "java", "rust", "ruby", "c-sharp", "php", "bash"];

const PAGES = readdirSync("src/webview").filter((name) => existsSync(`src/webview/${name}/main.tsx`));

// esbuild cuts a chunk for each set of importers, which would leave what activation loads in dozens of files.
// When every lazily loaded module also imports the extension's root, all of that has the same importers.
const oneStartChunkPlugin = {
  name: "one-start-chunk",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./, namespace: "file" }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: relative(".", join(resolveDir, path)), namespace: "lazy" } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/extension"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
};

// Each import of vscode would cost a look at the disk and a copy of its 300 exports. So a piece requires it once.
function sharingEditorApi(text, options) {
  // Padded, so that the source map still holds.
  const shared = text.replace(/import\s*\*\s*as (\S+) from\s*"vscode";/g, (all, name) =>
    `var ${name}=$vscode;`.padEnd(all.length),
  );
  return [shared, shared === text ? options : { ...options, banner: 'var $vscode=require("vscode");' }];
}

// esbuild splits code only into ES modules, which Node loads slowly. So each piece is then rewritten as CommonJS.
const commonJsPlugin = {
  name: "commonjs-chunks",
  setup(plugin) {
    const rewrite = async ({ path, text }) => {
      const options = { format: "cjs", platform: "node", supported: { "dynamic-import": false }, minify: !watching };
      const { code, map } = await transform(...sharingEditorApi(text, { ...options, sourcemap: "external" }));
      writeFileSync(path, `${code}//# sourceMappingURL=${basename(path)}.map\n`);
      writeFileSync(`${path}.map`, map);
    };
    plugin.onEnd(({ outputFiles = [] }) => Promise.all(outputFiles.map(rewrite)).then(() => undefined));
  },
};

// Split off as an ES module, a CommonJS package has only a default export, while the source and its tests see them all.
const noLazyCommonJsPlugin = {
  name: "no-lazy-commonjs",
  setup(plugin) {
    plugin.onEnd(({ metafile: { inputs } = { inputs: {} } }) => ({
      errors: Object.entries(inputs).flatMap(([file, { imports }]) =>
        imports
          .filter(({ kind, path }) => kind === "dynamic-import" && inputs[path]?.format === "cjs")
          .map(({ original }) => ({
            text: `${file} loads the CommonJS package ${original} with import(). Load a module that re-exports from it.`,
          })),
      ),
    }));
  },
};

// One file serves all bundles, and is loaded again after a crash of the parser.
const treeSitterPlugin = {
  name: "tree-sitter",
  setup(plugin) {
    plugin.onResolve({ filter: /^@vscode\/tree-sitter-wasm$/ }, () => ({
      path: "./grammars/tree-sitter.js",
      external: true,
    }));
  },
};

// As published, it starts Node's loader of ES modules to get a `require`, and names each of its functions as it runs.
async function quickTreeSitter() {
  const text = readFileSync(`${TREE_SITTER}/tree-sitter.js`, "utf8")
    .replace(/const \{ createRequire \} = await import\("module"\);\s+var require = .*/, "")
    .replace(/^var __name = .*/m, "var __name = (target) => target;");
  return (await transform(text, { minify: true })).code;
}

const watching = process.argv.includes("--watch");
const common = { bundle: true, outdir: "dist", minify: !watching, sourcemap: true, logLevel: "warning" };
const forNode = {
  ...common,
  platform: "node",
  target: "node20",
  alias: { debug: "./scripts/lib/no-debug.mjs" },
  mainFields: ["module", "main"],
  // The extension host logs an error when a library probes for a browser this way.
  define: { navigator: "undefined" },
  format: "esm",
  splitting: true,
  sourcemap: "inline",
  write: false,
  metafile: true,
};
const bundles = [
  {
    ...forNode,
    entryPoints: { extension: "src/extension.ts" },
    chunkNames: "extension-[name]-[hash]",
    external: ["vscode"],
    plugins: [oneStartChunkPlugin, treeSitterPlugin, noLazyCommonJsPlugin, commonJsPlugin],
  },
  {
    ...forNode,
    entryPoints: { cli: "src/cli/main.ts", program: "src/cli/program.ts", worker: "src/editor/engine/worker.ts" },
    plugins: [treeSitterPlugin, noLazyCommonJsPlugin, commonJsPlugin],
  },
  {
    ...common,
    outdir: "dist/webview",
    entryPoints: PAGES.map((page) => ({ in: `src/webview/${page}/main.tsx`, out: page })),
    loader: { ".ttf": "file" },
  },
];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/grammars", { recursive: true });
for (const file of ["tree-sitter.wasm", ...GRAMMARS.map((name) => `tree-sitter-${name}.wasm`)]) {
  cpSync(`${TREE_SITTER}/${file}`, `dist/grammars/${file}`);
}
writeFileSync("dist/grammars/tree-sitter.js", await quickTreeSitter());
const { configJsonSchema } = requireSource("./src/config/schema.ts", import.meta.url);
writeFileSync("dist/premerge.schema.json", JSON.stringify(configJsonSchema(), null, 2));

await Promise.all(bundles.map((options) => build(options)));
chmodSync("dist/cli.js", 0o755);
if (watching) for (const options of bundles) await (await context(options)).watch();
