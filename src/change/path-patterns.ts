const anyOf = (...patterns: string[]) => patterns.join("|");
const named = (...names: string[]) => new RegExp(`(?:^|/)(?:${anyOf(...names)})$`);
const inFolder = (...names: string[]) => new RegExp(`(?:^|/)(?:${anyOf(...names)})/`);
const endingIn = (extensions: string) => new RegExp(`\\.(?:${anyOf(...extensions.split(" "))})$`, "i");
const raw = String.raw;

const LOCKFILE = named(
  raw`package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(?:yarn|deno)\.lock`,
  raw`(?:poetry|uv|pdm|Pipfile|Cargo|composer|mix|pubspec|Podfile|flake|paket|pixi)\.lock|pylock(?:\.[^/]+)?\.toml`,
  raw`[^/]*[Gg]emfile\.lock|gems\.locked|go(?:\.work)?\.sum|packages\.lock\.json|[^/]+\.lockfile|Package\.resolved`,
);

const MANIFEST = named(
  raw`(?:package|composer)\.json|pnpm-workspace\.yaml|pyproject\.toml|Pipfile|setup\.(?:py|cfg)`,
  raw`(?:[^/]*[-_.])?(?:requirements|constraints)[^/]{0,80}\.(?:txt|in)|requirements/[^/]+\.(?:txt|in)`,
  raw`go\.mod|Cargo\.toml|Gemfile|gems\.rb|[^/]+\.gem(?:spec|file)|pom\.xml|[^/]+\.gradle(?:\.kts)?|[^/]+\.versions\.toml`,
  raw`[^/]+\.(?:cs|fs|vb)proj|Directory\.(?:Packages|Build)\.(?:props|targets)|packages\.config`,
  raw`mix\.exs|pubspec\.yaml|Package\.swift|Podfile|build\.sbt`,
);

const VENDORED_FOLDER = inFolder(
  "node_modules|bower_components|_?vendor|third[-_]party|Pods|site-packages|\\.venv",
  raw`__generated__|__snapshots__|__pycache__|\.next|\.nuxt|\.svelte-kit|\.yarn|\.nyc_output|htmlcov|lcov-report`,
);
const OUTPUT_FOLDER = inFolder("dist|build|out|target|obj|generated");
const AUTHORED_FOLDER = inFolder("src|source|lib|app|pkg|internal|cmd|scripts|tools|tests?|spec|__tests__");
const GENERATED_NAME = named(
  raw`[^/]+\.(?:min\.(?:js|css)|(?:js|css|ts)\.map|snap|ambr|pb\.(?:go|cc|h|gw\.go)|g\.(?:cs|dart)|[Dd]esigner\.cs)`,
  raw`[^/]+(?:_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|ts|d\.ts|rb)|[._](?:generated|gen)\.\w+|\.(?:verified|approved)\.\w+)`,
  raw`zz_generated[^/]*\.go|gradlew(?:\.bat)?|mvnw(?:\.cmd)?`,
);

const TEST_CONFIG = named(
  raw`(?:jest|vitest|vite|playwright|cypress|ava|karma|wdio|nyc|c8|stryker|web-test-runner)(?:[.-][\w.-]+)?\.conf(?:ig)?(?:\.[\w.-]{1,80})?\.(?:[cm]?[jt]s|json)`,
  raw`vitest\.workspace\.\w+|cypress\.json|jasmine\.(?:json|m?js)|mocha\.opts|\.(?:mocha|nyc|c8|tap)rc(?:\.\w+)?`,
  raw`\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.coveragerc(?:\.toml)?|\.?codecov\.ya?ml|\.coveralls\.yml`,
  raw`\.rspec|\.simplecov|phpunit(?:\.dist)?\.xml(?:\.dist)?|testng[^/]*\.xml|junit-platform\.properties`,
  raw`[^/]*\.runsettings|xunit\.runner\.json|\.?tarpaulin\.toml|nextest\.toml|\.testcoverage\.ya?ml`,
);

const TEST_FOLDER = inFolder(
  "[Tt]ests?|specs?|__tests?__|__mocks__|__fixtures__|e2e|cypress|testdata",
  "(?:[^/]{1,80}[._-])?[Tt]est[-_]?[Ss]uites?",
  raw`[^/]+[._-][Tt]ests?|[^/]*[a-z]Tests|[^/]+\.(?:Specs|Facts|Tests?\.[^/]{1,80})|src/(?:[a-z]+Test|testFixtures|it)`,
);
const TEST_NAME = named(
  raw`(?:setup[-_.]?(?:[Tt]ests?|[Jj]est|[Vv]itest)|(?:jest|vitest|tests?)[-_.]?[Ss]etup)(?:\.\w{1,20})?\.[cm]?[jt]sx?`,
  raw`[^/]+[._-](?:tests?|spec|e2e-spec|e2e|cy)\.\w+|[^/]+\.test-d\.ts|tests?\.\w+|test_[^/]+|test-[^/]+\.[cm]?[jt]s|conftest\.py`,
  raw`[^/]*(?:[a-z\d]Spec\.(?:[jt]sx?|groovy|scala|kt)|(?:Tests?|TestCase|[a-z]IT)\.(?:java|kt|scala|groovy|cs|fs|vb|php|swift))`,
);

const CI_FOLDER = inFolder(raw`\.github/(?:workflows|actions)|\.circleci|\.buildkite|\.gitlab/ci|\.woodpecker|\.ci`);
const CI_NAME = named(
  raw`(?:[^/]*\.gitlab-ci|\.travis|\.?appveyor|\.drone|\.cirrus|\.woodpecker|bitbucket-pipelines|\.?azure-pipelines[^/]*)\.ya?ml`,
  raw`(?:wercker|circle|shippable|buildspec|cloudbuild|codeship-steps|\.taskcluster|\.semaphore/semaphore)\.ya?ml`,
  raw`Jenkinsfile|(?:GNUm|[Mm])akefile|[^/]+\.mk|[Jj]ustfile|Taskfile\.ya?ml|Rakefile|build\.xml`,
);

const PROSE = endingIn("md mdx markdown rst adoc asciidoc rdoc");
const DOCS_FOLDER =
  /^(?:docs?|documentation|(?:packages|apps)\/(?:docs|website))\/|(?:^|\/)\.(?:vitepress|vuepress|docusaurus)\//i;
const DOCS_NAME = named(
  raw`(?:README|CHANGELOG|CHANGES|HISTORY|LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?:[-\w]*\.txt|[-A-Z]*)`,
);

const SAMPLE_FOLDER = /^_?(?:examples?|samples?|demos?|bench(?:es|marks?)?)\//i;

const CODE = endingIn(
  "[cm]?[jt]sx? vue svelte astro pyi? pyx go java kts? scala groovy clj[sc]? rs rb rake cs fs vb php swift mm? " +
    "c cc cpp cxx h hh hpp cu dart exs? erl hs ml lua pl pm r jl zig nim sol sql sh bash zsh ps1 bats coffee",
);
const BINARY = endingIn(
  "png jpe?g gif webp avif ico icns bmp tiff? psd pdf zip gz tgz bz2 xz 7z tar jar war whl nupkg vsix wasm exe dll so " +
    "dylib a o class pyc woff2? ttf otf eot mp[34] mov avi webm wav ogg flac sqlite parquet npy npz onnx pt lockb",
);

export const isLockfile = (path: string) => LOCKFILE.test(path);
export const isManifest = (path: string) => MANIFEST.test(path) && !VENDORED_FOLDER.test(path) && !isFixture(path);
export const isTestConfig = (path: string) => TEST_CONFIG.test(path) && !isFixture(path);
export const isCi = (path: string) => CI_FOLDER.test(path) || CI_NAME.test(path);
export const isDocs = (path: string) => PROSE.test(path) || DOCS_FOLDER.test(path) || DOCS_NAME.test(path);
export const isCode = (path: string) => CODE.test(path);
export const isProduction = (path: string) => isCode(path) && !SAMPLE_FOLDER.test(path);
export const isBinary = (path: string) => BINARY.test(path);

export function isTest(path: string): boolean {
  if (PROSE.test(path) || CI_FOLDER.test(path)) return false;
  return TEST_FOLDER.test(path) || (TEST_NAME.test(path) && isCode(path));
}

/** Tests of how the project works with others' code. */
const THIRD_PARTY_TESTS = /^(?:packages\/[^/]+\/)?(?:tests?|spec|e2e)\/third[-_]party\/[^/]+(?:\/[^/]+)?$/;

export function isGenerated(path: string): boolean {
  if (THIRD_PARTY_TESTS.test(path) && TEST_NAME.test(path) && isCode(path)) return false;
  if (VENDORED_FOLDER.test(path) || GENERATED_NAME.test(path)) return true;
  const output = OUTPUT_FOLDER.exec(path);
  if (!output) return false;
  if (/dist|generated/.test(output[0]) && !AUTHORED_FOLDER.test(path.slice(0, output.index + 1))) return true;
  // `src/build/plan.ts` and `build/plan.test.ts` are written by people; compilers emit no TypeScript, Go or Ruby.
  const authored = /(?<!\.d)\.tsx?$|\.(?:go|rb|sh|ya?ml)$/.test(path) && !output[0].includes("generated");
  return !authored && !AUTHORED_FOLDER.test(path.slice(0, output.index + 1)) && !isTest(path);
}

const FIXTURE_FOLDER = inFolder("fixtures?|__fixtures__|testdata");
const isFixture = (path: string) => FIXTURE_FOLDER.test(path);
