import { CONFIG_PATHS } from "../../change/related-paths";

const raw = String.raw;
const MODULE = raw`(?:[\w.-]{1,80}\.)?(?:[cm]?[jt]s|json)`;
const moduleOf = (tool: string) => raw`${tool}(?:[.-][\w.-]+)?[.-]conf(?:ig)?\.${MODULE}`;
const rcOf = (tool: string) => raw`\.${tool}rc(?:(?:[.-][\w-]{1,40})?\.(?:[cm]?js|jsonc?|ya?ml))?`;
const variantOf = (tool: string) =>
  raw`${tool}[./-](?:config|base|common|shared|preset|unit|integration|e2e|ci|node|browser|coverage)\.[cm]?[jt]s`;
const RUBY_SETUP = raw`(?:\w{1,40}_)?(?:helpers?|setup|config|coverage)|env|environment|common|init|boot|abstract_unit|rspec\w*`;

/** How the path of each kind of file ends. The first match wins. */
const NAMES = {
  github: raw`^\.github/workflows/[^/]+\.ya?ml`,
  action: raw`action\.ya?ml`,
  gitlab: raw`[^/]*\.gitlab-ci\.ya?ml|^\.gitlab/ci/.+\.ya?ml`,
  travis: raw`^\.travis\.ya?ml`,
  circleci: raw`^\.circleci/[^/]+\.ya?ml`,
  azure: raw`\.vsts-[\w-]+\.ya?ml|\.?azure-pipeline[^/]*\.ya?ml|^\.azure-pipelines/.+\.ya?ml|^\.?ci/azure-[^/]+\.ya?ml`,
  appveyor: raw`\.?appveyor\.ya?ml`,
  otherCi: raw`^(?:\.cirrus|\.drone|\.woodpecker|bitbucket-pipelines|\.(?:buildkite|woodpecker)/[^/]+)\.ya?ml`,
  taskfile: raw`Taskfile\.ya?ml`,
  hatch: raw`hatch\.toml`,
  npm: raw`package\.json`,
  workspace: raw`^pnpm-workspace\.yaml|^lerna\.json`,
  composer: raw`composer\.json`,
  make: raw`(?:GNUm|[Mm])akefile(?:\.(?:am|in|inc|include|common|ci|tests?))?|[^/]+\.mk`,
  just: raw`\.?[Jj]ustfile`,
  rake: raw`[Rr]akefile(?:\.rb)?|(?:tests?|r?specs?|testing|coverage|ci|default)\.rake`,
  nox: raw`noxfile\.py`,
  shell: raw`[^/]+\.(?:ba)?sh`,
  jest: raw`${moduleOf("jest")}|jest[.-][\w-]+\.json|${variantOf("jest")}|${rcOf("jest")}`,
  vitest: raw`${moduleOf("vite(?:st)?")}|vitest\.(?:workspace|shared)\.${MODULE}|${variantOf("vitest")}`,
  mocha: rcOf("mocha"),
  mochaOptions: raw`mocha\.opts`,
  ava: moduleOf("ava"),
  tap: rcOf("tap"),
  jasmine: raw`jasmine\.(?:json|[cm]?js)|jasmine[.-][\w-]+\.json`,
  karma: raw`${moduleOf("karma")}|karma\.[\w-]+\.[cm]?[jt]s|${variantOf("karma")}`,
  lab: rcOf("lab"),
  wdio: moduleOf("wdio"),
  webTestRunner: moduleOf("web-test-runner"),
  bun: raw`bunfig\.toml`,
  playwright: `${moduleOf("playwright")}|${variantOf("playwright")}`,
  cypress: raw`${moduleOf("cypress")}|cypress\.json`,
  nyc: `${rcOf("nyc")}|${moduleOf("nyc")}`,
  c8: `${rcOf("c8")}|${moduleOf(raw`\.?c8`)}`,
  istanbul: raw`\.istanbul\.ya?ml`,
  stryker: raw`\.?${moduleOf("stryker")}`,
  infection: raw`infection\.json(?:\.dist)?`,
  pyproject: raw`pyproject\.toml`,
  pythonIni: raw`setup\.cfg|\.flake8|\.?mypy\.ini|tox\.(?:ini|toml)|\.?pytest(?:[.-][\w-]+)?\.(?:ini|toml)`,
  coveragePy: raw`\.?coveragerc(?:[-_.][\w-]{1,40})?|\.?coverage\.(?:ini|cfg|toml)`,
  conftest: raw`conftest\.py`,
  goCoverage: raw`\.testcoverage\.ya?ml`,
  cargo: raw`Cargo\.toml`,
  nextest: raw`nextest\.toml`,
  tarpaulin: raw`\.?tarpaulin\.toml`,
  maven: raw`pom\.xml|project\.xml`,
  mavenOptions: raw`\.mvn/maven\.config`,
  mavenProperties: raw`project\.properties`,
  gradle: raw`(?!settings\.)[^/]+\.gradle(?:\.kts)?`,
  gradleProperties: raw`gradle\.properties`,
  ant: raw`build\.xml`,
  testng: raw`testng[^/]*\.xml`,
  rspecOptions: raw`\.rspec(?:[-_](?:ci|parallel))?|spec\.opts`,
  rubyHelper: raw`\.simplecov|(?:spec|test|rails|coverage|simplecov)_helper\.rb|support/(?:simplecov|coverage)\.rb`,
  rubySupport: raw`(?:specs?|tests?|features)/(?:[\w-]+/){0,2}(?:${RUBY_SETUP})\.rb|\.?simple_?cov\w*\.rb`,
  phpunit: raw`phpunit(?:[.-][\w-]+)?\.xml(?:\.dist)?`,
  runsettings: raw`[^/]*\.runsettings`,
  msbuild: raw`[^/]*(?:Tests?|Specs|Facts)(?:\.\w{1,40})?\.(?:(?:cs|fs|vb)proj|props)|Directory\.Build\.(?:props|targets)`,
  skipList: raw`(?:tests?|specs?|ci)/(?:[\w-]+/)?(?:(?:block|black|skip|deny)[-_]?list|skip(?:ped|s)?(?:[-_]tests)?|(?:disabled|excluded|flaky)[-_]tests|(?:known|expected)[-_]failures|xfails)\.(?:txt|json|ya?ml)`,
  codecov: raw`^(?:\.github/|dev/)?\.?codecov\.ya?ml`,
  msbuildProject: raw`[^/]+\.(?:cs|fs|vb)proj`,
  tsconfig: raw`[jt]sconfig(?:\.[\w.-]+)?\.json`,
  eslint: raw`eslint\.config\.[cm]?[jt]s|${rcOf("(?:es|ox)lint")}`,
  eslintIgnore: raw`\.eslintignore`,
  biome: raw`biome\.jsonc?`,
  ruff: raw`\.?ruff\.toml`,
  pyright: raw`pyrightconfig\.json`,
  golangci: raw`\.golangci\.(?:ya?ml|toml|json)`,
  rubocop: raw`\.rubocop(?:_todo)?\.yml`,
  editorconfig: raw`\.(?:editor|global)config`,
  phpstan: raw`phpstan(?:\.dist)?\.neon(?:\.dist)?`,
  hooks: raw`^\.pre-commit-config\.yaml`,
  psalm: raw`psalm\.xml(?:\.dist)?`,
};

export type FileKind = keyof typeof NAMES;

const FORMATS = {
  text: /(?:[Mm]akefile(?:\.\w+)?|[Jj]ustfile|\.(?:mk|sh|bash|eslintignore|txt|opts|rspec(?:[-_]\w+)?)|maven\.config)$/,
  json: /\.json(?:c|\.dist)?$/,
  yaml: /\.(?:ya?ml|neon(?:\.dist)?)$/,
  toml: /\.toml$/,
  ini: /(?:\.(?:ini|cfg|properties|flake8|editorconfig|globalconfig)|coveragerc[\w.-]{0,41})$/,
  xml: /\.(?:xml|xml\.dist|runsettings|\w+proj|props|targets)$/,
  gradle: /\.gradle(?:\.kts)?$/,
  javascript: /\.[cm]?js$/,
  typescript: /\.[cm]?ts$/,
  ruby: /(?:\.rb|\.rake|\.simplecov|[Rr]akefile)$/,
  python: /\.py$/,
  "json-or-yaml": /rc$/,
};

export type Format = keyof typeof FORMATS;

const KINDS = Object.entries(NAMES).map(([kind, name]) => ({ kind, pattern: new RegExp(`(?:^|/)(?:${name})$`) }));
const SAMPLES =
  /(?:^|\/)(?:node_modules|vendor|_*fixtures?_*|testdata|_?(?:example|sample|demo|template)s?|test\/resources|src\/it)\//;
const isKind = (name: string | undefined): name is FileKind => name !== undefined && name in NAMES;
const isFormat = (name: string | undefined): name is Format => name !== undefined && name in FORMATS;

// Compiling all of `KINDS` would be a twentieth of a short review, and most changes hold only such files.
const isPlainCode = (path: string) =>
  /\.(?:[cm]?[jt]s|py)$/.test(path) && !/conf|rc[.-]|jest|vitest|jasmine|karma|playwright|noxfile/.test(path);

/** What a file configures and how it is written, if it is understood. With its text, a script needs no ending. */
export function identify(path: string, text = ""): { kind: FileKind; format: Format } | undefined {
  const format = Object.entries(FORMATS).find(([, pattern]) => pattern.test(path))?.[0];
  const kind = format && !isPlainCode(path) ? KINDS.find(({ pattern }) => pattern.test(path))?.kind : undefined;
  if (!kind && /^#!.*\b(?:ba|da|z)?sh\b/.test(text) && !/\.[^/]*$/.test(path)) return { kind: "shell", format: "text" };
  return isKind(kind) && isFormat(format) && !SAMPLES.test(path) ? { kind, format } : undefined;
}

const kindOf = (path: string) => identify(path)?.kind ?? "";

/** A CI service starts from it. */
export const isPipeline = (path: string) =>
  /\.ya?ml$/.test(path) && /^(?:github|gitlab|travis|circleci|azure|appveyor|otherCi)$/.test(kindOf(path));

/** It counts without being named by a command. */
export const isRunnerFile = (path: string) =>
  !/^(?:|shell|action|msbuildProject|tsconfig|eslint\w*|biome|ruff|pyright|golangci|rubocop|editorconfig|phpstan|psalm|hooks)$/.test(
    kindOf(path),
  );

export const isNamedAsTests = (path: string) =>
  /(?:^|\/)(?:Test|test_)\w*\.\w+$|(?:Tests?|[._-](?:test|spec))\.\w+$/.test(path);

/** A program of the project's own that may drive its checks. Ordinary source and tests are not taken to. */
export const mayRunChecks = (path: string) =>
  /(?:^|\/)(?:(?:scripts?|tools|hack|\.?ci|\.github)\/(?:[\w-]+\/)?[\w.-]*(?:test|lint|check|cov|verify)[\w.-]*|run[-_]?tests?|gulpfile|Gruntfile)\.(?:[cm]?[jt]s|py|rb|php|ps1|bat|cmd)$/i.test(
    path,
  ) && !/[._](?:test|spec)\.\w+$/.test(path);

/** A file of CI or of tasks in a form that has no reader. */
export const isUnknownPipeline = (path: string) =>
  /(?:^|\/)(?:Jenkinsfile|Earthfile|\.?mise\.toml|Makefile\.toml|deno\.jsonc?|(?:wercker|circle|buildspec|cloudbuild|semaphore)\.ya?ml)$|^\.(?:gitea|forgejo)\/workflows\//.test(
    path,
  );

/** It may hold the settings of a checker that has no reader. Those of version control, packaging and spelling do not. */
export const isUnreadSettings = (path: string) =>
  /^(?:\.github\/|\.config\/)?(?!\.?(?:git|npm|pnpm|yarn|docker|node|bun|uv|turbo|nx|\w*spell|_?typos))(?:[\w.-]+\.(?:toml|ya?ml|jsonc?|ini|cfg)|\.[\w-]+(?:rc|ignore))$/.test(
    path,
  );

const FOUND_BY_NAME =
  /(?:^|\/)(?:(?:jest|vitest)\.config\.\w+|\.mocharc\.\w+|pytest\.ini|conftest\.py|\.rspec|\.coveragerc|\.?codecov\.ya?ml)$/;

/** Whether a tool reads a file without being told to. */
export const isFoundByName = (path: string) => FOUND_BY_NAME.test(path);

export const isAttributes = (path: string) => /(?:^|\/)\.gitattributes$/.test(path);
const HOOK_SETTINGS =
  /^(?:\.claude\/settings(?:\.local)?\.json|\.cursor\/hooks\.json|\.github\/hooks\/[^/]+\.json|\.pre-commit-config\.yaml|.+\/pre-commit)$/;
export const isHookSettings = (path: string) => HOOK_SETTINGS.test(path);
export const isPolicy = (path: string) => CONFIG_PATHS.includes(path) || isAttributes(path) || isHookSettings(path);
