import { accepts, doubts, flags, running } from "./check";

const tsconfig = (options, rest = "") => ({ "tsconfig.json": `{\n"compilerOptions": { ${options} }${rest}\n}\n` });
const eslint = (items) => ({ "eslint.config.js": `export default [\n${items}\n];\n` });
const pyproject = (text) => ({ "pyproject.toml": text });
const project = (properties) => ({
  "App.csproj": `<Project><PropertyGroup>\n${properties}\n</PropertyGroup></Project>`,
});

describe("lint-weakened", () => {
  flags(
    "lint-weakened",
    [
      ["strict switched off", tsconfig('"strict": «true|false»'), "false"],
      ["strict left out", tsconfig('«"strict": true|»'), "true"],
      ["one part of strict switched off", tsconfig('"strict": true«|, "noImplicitAny": false»'), "false"],
      ["sources that TypeScript leaves out", tsconfig("", ', "exclude": ["dist"«|, "src/pay.ts"»]'), "src/pay.ts"],
      ["a folder that TypeScript no longer takes", tsconfig("", ', "include": ["src"«, "test"|»]'), "test"],
      ["sources that ESLint ignores", eslint("{ ignores: ['dist/**'«|, 'src/**'»] }"), "src/**"],
      ["an ESLint rule that only warns", eslint("{ rules: { eqeqeq: ['«error|warn»', 'smart'] } }"), "'warn'"],
      [
        "a rule that was off for tests and is now off everywhere",
        eslint("{ rules: { «|curly: 0» } },\n{ files: ['test/**'], rules: { curly: 0 } }"),
        "0",
      ],
      [
        "global ignores in a wrapper",
        { "eslint.config.mjs": "export default defineConfig(base, globalIgnores(['dist'«|, 'lib/pay'»]));" },
        "lib/pay",
      ],
      [
        "a preset that goes",
        { ".eslintrc.json": '{ "extends": ["eslint:recommended"«, "plugin:a/strict"|»] }' },
        "plugin:a/strict",
      ],
      ["a line of .eslintignore", { ".eslintignore": "# Output\ndist\n«|src/pay.js\n»" }, "src/pay.js"],
      ["a Biome rule", { "biome.json": '{ "linter": { "rules": { "style": { "noVar": "«error|off»" } } } }' }, '"off"'],
      ["a Ruff family", pyproject('[tool.ruff.lint]\nselect = ["E"«, "B"|»]\n'), "B"],
      [
        "a Ruff rule for one file",
        { "ruff.toml": '[lint.per-file-ignores]\n"a.py" = ["F401"]\n«|"b.py" = ["F401"]\n»' },
        "F401",
      ],
      ["a Flake8 code", { ".flake8": "[flake8]\nignore = E501«|, F821»\n" }, "F821"],
      [
        "a module that mypy passes",
        { "mypy.ini": "[mypy]\nstrict = True\n«|[mypy-app.pay]\nignore_errors = True\n»" },
        "True",
      ],
      ["Pyright's mode", { "pyrightconfig.json": '{ "typeCheckingMode": "«strict|basic»" }' }, '"basic"'],
      ["a Go linter", { ".golangci.yml": "linters:\n  enable:\n    - govet\n«    - errcheck\n|»" }, "errcheck"],
      ["a lint of a crate", { "core/Cargo.toml": '[lints.clippy]\nunwrap_used = "«deny|allow»"\n' }, "allow"],
      ["a cop", { ".rubocop.yml": "Lint/Void:\n  Enabled: «true|false»\n" }, "false"],
      [
        "an analyzer's severity",
        { ".editorconfig": "[*.cs]\ndotnet_diagnostic.CA2000.severity = «error|none»\n" },
        "none",
      ],
      [
        "warnings that are no longer errors",
        project("<TreatWarningsAsErrors>«true|false»</TreatWarningsAsErrors>"),
        "false",
      ],
      ["a silenced warning", project("<NoWarn>$(NoWarn);CS1591«|;CS8602»</NoWarn>"), "CS8602"],
      ["PHPStan's level", { "phpstan.neon": "parameters:\n\tlevel: «max|5»\n\tpaths:\n\t\t- %rootDir%/src\n" }, "5"],
      ["Psalm's level", { "psalm.xml": '<psalm errorLevel="«1|4»"/>' }, "4"],
      [
        "a flag of javac",
        { "pom.xml": "<project><compilerArgs><arg>-g</arg>«<arg>-Werror</arg>|»</compilerArgs></project>" },
        "-Werror",
      ],
      [
        "a flag in Gradle",
        { "build.gradle": "compileJava {\n  options.compilerArgs += ['-Xlint:all'«, '-Werror'|»]\n}\n" },
        "-Werror",
      ],
      ["a deleted file", { "mypy.ini": "«[mypy]\nstrict = True\n|»" }, "True"],
    ],
    "medium",
  );

  flags("ci-weakened", [["a rule switched off by a flag", running("ruff check .«| --ignore F821»"), "F821"]], "medium");

  doubts("lint-weakened", [
    [
      "an option that a new base may hold",
      { "tsconfig.json": '{ «"compilerOptions": { "strict": true }|"extends": "a"» }' },
      "tsconfig.json",
    ],
    ["a rule that gives way to another", eslint("{ rules: { «semi|'style/semi'»: 2 } }"), "eslint.config.js"],
    ["a computed severity", eslint("{ rules: { semi: «2|level()» } }"), "eslint.config.js"],
  ]);

  accepts([
    ["stricter options", tsconfig('"strict": «false|true»')],
    ["options for output", tsconfig('"target": "«es2020|es2022»"«|, "skipLibCheck": true»')],
    ["output that is ignored", eslint("{ ignores: ['dist/**'«|, 'coverage/**', '**/*.min.js'»] }")],
    ["new files that are ignored", { ...eslint("{ ignores: [«|'wasm/**'»] }"), "wasm/glue.js": "«|a»" }],
    [
      "a new block with an exception",
      eslint("base«|,\n{ files: ['src/**'], ignores: ['src/a.js'], rules: { curly: 2 } }»"),
    ],
    ["a wider family of rules", pyproject('[tool.ruff.lint]\nselect = ["«E501|E»"]\n')],
    ["a linter that is first set up", pyproject('[project]\nname = "a"\n«|[tool.ruff.lint]\nignore = ["E501"]\n»')],
    [
      "settings that move to another file",
      { "setup.cfg": "«[mypy]\nstrict = True\n|»", ...pyproject("«|[tool.mypy]\nstrict = true\n»") },
    ],
    ["Ruff's newer heading", pyproject('[tool.ruff«|.lint»]\nselect = ["E"]\nignore = ["E501"]\n')],
  ]);
});
