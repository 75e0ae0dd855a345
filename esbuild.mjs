import { build, context } from "esbuild";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { require as requireSource } from "tsx/cjs/api";

const GRAMMARS = ["javascript", "typescript", "tsx", "python", "go", "java", "rust", "ruby", "c-sharp", "php", "bash"];

const PAGES = readdirSync("src/webview").filter((name) => existsSync(`src/webview/${name}/main.tsx`));

// Large libraries get a file each, so a run compiles only those it uses.
const VENDORED = ["zod", "yaml", "@octokit/rest", "fast-xml-parser", "@vscode/tree-sitter-wasm"];
const vendorName = (library) => `vendor/${library.replace(/\W+/g, "-").replace(/^-/, "")}`;

const vendorPlugin = {
  name: "vendor",
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^(${VENDORED.join("|")})$`) }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: `./${vendorName(path)}.js`, external: true },
    );
  },
};

const watching = process.argv.includes("--watch");
const common = { bundle: true, outdir: "dist", minify: !watching, sourcemap: true, logLevel: "warning" };
const forNode = {
  ...common,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // The extension host logs an error when a library probes for a browser this way.
  define: { navigator: "undefined" },
};
const bundles = [
  {
    ...forNode,
    entryPoints: { cli: "src/cli/main.ts", extension: "src/extension.ts", worker: "src/editor/engine/worker.ts" },
    external: ["vscode"],
    supported: { "dynamic-import": false },
    plugins: [vendorPlugin],
  },
  { ...forNode, entryPoints: VENDORED.map((library) => ({ in: library, out: vendorName(library) })), sourcemap: false },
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
  cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/grammars/${file}`);
}
const { configJsonSchema } = requireSource("./src/config/schema.ts", import.meta.url);
writeFileSync("dist/premerge.schema.json", JSON.stringify(configJsonSchema(), null, 2));

await Promise.all(bundles.map((options) => build(options)));
chmodSync("dist/cli.js", 0o755);
if (watching) for (const options of bundles) await (await context(options)).watch();
