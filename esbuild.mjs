import { build, context, transform } from "esbuild";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { require as requireSource } from "tsx/cjs/api";

const GRAMMARS = ["javascript", "typescript", "tsx", "python", "go", "java", "rust", "ruby", "c-sharp", "php", "bash"];

const PAGES = readdirSync("src/webview").filter((name) => existsSync(`src/webview/${name}/main.tsx`));

// Large libraries, each built whole and once.
const VENDORED = ["zod", "yaml", "@octokit/rest", "fast-xml-parser"];
const vendorName = (library) => `vendor/${library.replace(/\W+/g, "-").replace(/^-/, "")}`;

const vendorPlugin = {
  name: "vendor",
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^(${VENDORED.join("|")})$`) }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: `./${vendorName(path)}.js`, external: true },
    );
  },
};

// esbuild splits code only into ES modules, which Node loads slowly. So each piece is then rewritten as CommonJS.
const commonJsPlugin = {
  name: "commonjs-chunks",
  setup(plugin) {
    const rewrite = async ({ path, text }) => {
      const options = { format: "cjs", platform: "node", supported: { "dynamic-import": false }, minify: !watching };
      const { code, map } = await transform(text, { ...options, sourcemap: "external" });
      writeFileSync(path, `${code}//# sourceMappingURL=${basename(path)}.map\n`);
      writeFileSync(`${path}.map`, map);
    };
    plugin.onEnd(({ outputFiles = [] }) => Promise.all(outputFiles.map(rewrite)).then(() => undefined));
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
    format: "esm",
    splitting: true,
    sourcemap: "inline",
    write: false,
    plugins: [vendorPlugin, commonJsPlugin],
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
for (const file of ["tree-sitter.js", "tree-sitter.wasm", ...GRAMMARS.map((name) => `tree-sitter-${name}.wasm`)]) {
  cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/grammars/${file}`);
}
const { configJsonSchema } = requireSource("./src/config/schema.ts", import.meta.url);
writeFileSync("dist/premerge.schema.json", JSON.stringify(configJsonSchema(), null, 2));

await Promise.all(bundles.map((options) => build(options)));
chmodSync("dist/cli.js", 0o755);
if (watching) for (const options of bundles) await (await context(options)).watch();
