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

const MSBUILD: Vocabulary = {
  strict:
    "PropertyGroup/TreatWarningsAsErrors|Nullable|EnableNETAnalyzers|RunAnalyzers|EnforceCodeStyleInBuild|AnalysisMode",
  extra: "PropertyGroup/WarningsAsErrors",
  disabled: "PropertyGroup/NoWarn|WarningsNotAsErrors",
  level: "PropertyGroup/WarningLevel",
};

/** The settings of linters, type checkers and compilers that say how much they ask for. */
export const LINT_SECTIONS: Section[] = [
  { file: "tsconfig", tool: "TypeScript", ...TYPESCRIPT },
  { file: "eslint", tool: "ESLint", ...ESLINT },
  { file: "eslintIgnore", tool: "ESLint", ignoredPaths: "/" },
  { file: "npm", tool: "ESLint", at: "eslintConfig", ...ESLINT },
  {
    file: "biome",
    tool: "Biome",
    strict: "**/linter/enabled **/linter/rules/recommended **/linter/rules/*/*",
    checkedPaths: "files|linter/include|includes",
    ignoredPaths: "files|linter/ignore",
  },
  { file: "ruff", tool: "Ruff", ...RUFF },
  { file: "pyright", tool: "Pyright", ...PYRIGHT },
  { file: "pyproject", tool: "Ruff", at: "tool/ruff", ...RUFF },
  { file: "pyproject", tool: "mypy", at: "tool/mypy", ...MYPY },
  { file: "pyproject", tool: "Pyright", at: "tool/pyright|basedpyright", ...PYRIGHT },
  { file: "pyproject", tool: "Pylint", at: "tool/pylint", disabled: "**/disable", level: "**/fail-under" },
  { file: "pythonIni", tool: "Flake8", at: "flake8", ...FLAKE8 },
  { file: "pythonIni", tool: "mypy", at: "mypy*", ...MYPY },
  {
    file: "golangci",
    tool: "golangci-lint",
    strict: "run/tests linters/default|enable-all",
    extra: "linters/enable",
    disabled: "linters/disable issues/exclude issues/exclude-rules/linters linters/exclusions/rules/linters",
    ignoredPaths: "run|issues/skip-dirs|skip-files|exclude-dirs|exclude-files linters/exclusions/paths",
  },
  { file: "cargo", tool: "Cargo", strict: "**/lints/*/*" },
  {
    file: "rubocop",
    tool: "RuboCop",
    strict: "*/Enabled",
    lenient: "AllCops/DisabledByDefault",
    ignoredPaths: "*/Exclude",
  },
  { file: "hooks", tool: "pre-commit", variant: "repos/hooks/id" },
  { file: "editorconfig", tool: "EditorConfig", strict: "**/*.severity" },
  { file: "msbuild", tool: "MSBuild", at: "Project", ...MSBUILD },
  { file: "msbuildProject", tool: "MSBuild", at: "Project", ...MSBUILD },
  {
    file: "phpstan",
    tool: "PHPStan",
    at: "parameters",
    level: "level",
    disabled: "ignoreErrors ignoreErrors/identifier|message",
    checkedPaths: "paths",
    ignoredPaths: "excludePaths excludePaths/*",
  },
  {
    file: "psalm",
    tool: "Psalm",
    at: "psalm",
    allowance: "errorLevel",
    strict: "issueHandlers/*/errorLevel",
    checkedPaths: "projectFiles/directory|file/name",
    ignoredPaths: "projectFiles/ignoreFiles/*/name",
  },
  {
    file: "maven",
    tool: "javac",
    strict: "**/failOnWarning|maven.compiler.failOnWarning",
    compilerFlags: "**/compilerArgs/* **/compilerArgument",
  },
  {
    file: "gradle",
    tool: "the compiler",
    strict: "**/allWarningsAsErrors|warningsAsErrors",
    compilerFlags: "**/compilerArgs|freeCompilerArgs",
  },
];
