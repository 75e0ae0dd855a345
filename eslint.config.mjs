import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const folders = (...names) => `^(\\.\\./)+(${names.join("|")})/`;
const RULES = ["change", "signals", "weakening", "config", "text", "tracker"];
// Each may import only those before it.
const USE_CASES = ["review", "prove", "mutate", "check", "triage", "compare", "handoff", "hooks"];
const OUTSIDE = ["git", "github", "linear", "store", "process", "project", "syntax"];

const vscode = { regex: "^vscode$", message: "Only src/editor imports vscode." };
const fronts = { regex: folders("editor", "cli", "webview"), message: "Nothing below a front imports one." };
const io = {
  regex: "^(node:(fs|child_process|http|https|net)(/.*)?|simple-git|cross-spawn|@octokit/.*|@vscode/tree-sitter-wasm)$",
  allowTypeImports: true,
  message: `Only ${OUTSIDE.join(", ")} touch the outside.`,
};
const typesOnly = (names, message) => ({ regex: folders(...names), allowTypeImports: true, message });

const layer = (names, ...patterns) => ({
  files: names.map((name) => `src/${name}/**`),
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  {
    files: ["test/**/*.ts", "scripts/**/*.ts"],
    extends: [typescript.configs.recommended],
    languageOptions: { globals: globals.mocha },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportSpecifier[imported.name='z'], MemberExpression[object.name='z'][property.name='core']",
          message: "This bundles all of zod, five times what is used. Import * as z, or by name from zod/v4/core.",
        },
      ],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  layer(RULES, vscode, fronts, io, typesOnly([...USE_CASES, ...OUTSIDE], "Rules are pure: pass the data in.")),
  USE_CASES.map((name, index) =>
    layer([name], vscode, fronts, io, {
      regex: folders(...USE_CASES.slice(index + 1)),
      message: "That use case builds on this one: pass its results in.",
    }),
  ),
  layer(OUTSIDE, vscode, fronts, {
    regex: folders(...USE_CASES),
    message: "Use cases call the outside, never the reverse.",
  }),
  layer(["cli"], vscode, { regex: folders("editor", "webview"), message: "The fronts share use cases only." }),
  layer(["editor"], { regex: folders("cli"), message: "The fronts share use cases only." }),
  layer(
    ["webview"],
    vscode,
    { regex: "^node:", message: "Webviews run in a browser." },
    typesOnly(["editor", "cli", ...OUTSIDE], "Webviews run in a browser."),
  ),
);
