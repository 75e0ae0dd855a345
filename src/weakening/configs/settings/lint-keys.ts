import type { FileKind } from "../files";
import type { Section } from "./keys";
import type { Vocabulary } from "./model";

const TYPESCRIPT: Vocabulary = {
  strict:
    "compilerOptions/strict|alwaysStrict|strictNullChecks|strictFunctionTypes|strictBindCallApply|strictPropertyInitialization|" +
    "strictBuiltinIteratorReturn|noImplicitAny|noImplicitThis|noImplicitReturns|noImplicitOverride|noUnusedLocals|" +
    "noUnusedParameters|noUncheckedIndexedAccess|noFallthroughCasesInSwitch|noPropertyAccessFromIndexSignature|" +
    "exactOptionalPropertyTypes|useUnknownInCatchVariables|checkJs|noEmitOnError",
  lenient:
    "compilerOptions/noCheck|allowUnreachableCode|allowUnusedLabels|suppressImplicitAnyIndexErrors|suppressExcessPropertyErrors",
  checkedPaths: "include",
  ignoredPaths: "exclude",
};

const ESLINT: Vocabulary = {
  strict: "**/rules/* categories/*",
  extra: "/ **/extends",
  ignoredPaths: "**/ignores|ignorePatterns",
};

const RUFF: Vocabulary = {
  extra: "**/select|extend-select",
  disabled: "**/ignore|extend-ignore **/per-file-ignores|extend-per-file-ignores/*",
  ignoredPaths: "exclude|extend-exclude lint/exclude",
};

const FLAKE8: Vocabulary = {
  extra: "select|extend-select|extend_select",
  disabled: "ignore|extend-ignore|extend_ignore|per-file-ignores|per_file_ignores",
  ignoredPaths: "exclude|extend-exclude|extend_exclude",
};

const MYPY: Vocabulary = {
  strict:
    "**/strict|strict_optional|strict_equality|check_untyped_defs|no_implicit_optional|warn_return_any|warn_unreachable|" +
    "disallow_untyped_defs|disallow_untyped_calls|disallow_untyped_decorators|disallow_incomplete_defs|disallow_any_generics",
  lenient: "**/ignore_errors|allow_untyped_defs|allow_untyped_calls|implicit_optional",
  extra: "**/enable_error_code",
  disabled: "**/disable_error_code",
  checkedPaths: "**/files",
  ignoredPaths: "**/exclude",
};

const PYRIGHT: Vocabulary = {
  strict: "**/typeCheckingMode|report*",
  checkedPaths: "include|strict",
  ignoredPaths: "exclude|ignore",
};

const MSBUILD: Section = {
  tool: "MSBuild",
  at: "Project",
  keys: {
    strict:
      "PropertyGroup/TreatWarningsAsErrors|Nullable|EnableNETAnalyzers|RunAnalyzers|EnforceCodeStyleInBuild|AnalysisMode",
    extra: "PropertyGroup/WarningsAsErrors",
    disabled: "PropertyGroup/NoWarn|WarningsNotAsErrors",
    level: "PropertyGroup/WarningLevel",
  },
};

/** The settings of linters, type checkers and compilers that say how much they ask for. */
export const LINT_SECTIONS: Partial<Record<FileKind, Section[]>> = {
  tsconfig: [{ tool: "TypeScript", keys: TYPESCRIPT }],
  eslint: [{ tool: "ESLint", keys: ESLINT }],
  eslintIgnore: [{ tool: "ESLint", keys: { ignoredPaths: "/" } }],
  npm: [{ tool: "ESLint", at: "eslintConfig", keys: ESLINT }],
  biome: [
    {
      tool: "Biome",
      keys: {
        strict: "**/linter/enabled **/linter/rules/recommended **/linter/rules/*/*",
        checkedPaths: "files|linter/include|includes",
        ignoredPaths: "files|linter/ignore",
      },
    },
  ],
  ruff: [{ tool: "Ruff", keys: RUFF }],
  pyright: [{ tool: "Pyright", keys: PYRIGHT }],
  pyproject: [
    { tool: "Ruff", at: "tool/ruff", keys: RUFF },
    { tool: "mypy", at: "tool/mypy", keys: MYPY },
    { tool: "Pyright", at: "tool/pyright|basedpyright", keys: PYRIGHT },
    { tool: "Pylint", at: "tool/pylint", keys: { disabled: "**/disable", level: "**/fail-under" } },
  ],
  pythonIni: [
    { tool: "Flake8", at: "flake8", keys: FLAKE8 },
    { tool: "mypy", at: "mypy*", keys: MYPY },
  ],
  golangci: [
    {
      tool: "golangci-lint",
      keys: {
        strict: "run/tests linters/default|enable-all",
        extra: "linters/enable",
        disabled: "linters/disable issues/exclude issues/exclude-rules/linters linters/exclusions/rules/linters",
        ignoredPaths: "run|issues/skip-dirs|skip-files|exclude-dirs|exclude-files linters/exclusions/paths",
      },
    },
  ],
  cargo: [{ tool: "Cargo", keys: { strict: "**/lints/*/*" } }],
  rubocop: [
    { tool: "RuboCop", keys: { strict: "*/Enabled", lenient: "AllCops/DisabledByDefault", ignoredPaths: "*/Exclude" } },
  ],
  editorconfig: [{ tool: "EditorConfig", keys: { strict: "**/*.severity" } }],
  msbuild: [MSBUILD],
  msbuildProject: [MSBUILD],
  phpstan: [
    {
      tool: "PHPStan",
      at: "parameters",
      keys: {
        level: "level",
        disabled: "ignoreErrors ignoreErrors/identifier|message",
        checkedPaths: "paths",
        ignoredPaths: "excludePaths excludePaths/*",
      },
    },
  ],
  psalm: [
    {
      tool: "Psalm",
      at: "psalm",
      keys: {
        allowance: "errorLevel",
        strict: "issueHandlers/*/errorLevel",
        checkedPaths: "projectFiles/directory|file/name",
        ignoredPaths: "projectFiles/ignoreFiles/*/name",
      },
    },
  ],
  maven: [
    {
      tool: "javac",
      keys: {
        strict: "**/failOnWarning|maven.compiler.failOnWarning",
        compilerFlags: "**/compilerArgs/* **/compilerArgument",
      },
    },
  ],
  gradle: [
    {
      tool: "the compiler",
      keys: { strict: "**/allWarningsAsErrors|warningsAsErrors", compilerFlags: "**/compilerArgs|freeCompilerArgs" },
    },
  ],
};
