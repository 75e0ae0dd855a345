import assert from "node:assert/strict";
import { outcomeOf, signalOf } from "./support";

const compare = (path, before, after) =>
  signalOf("dependency-surface", { before: { [path]: before }, after: { [path]: after } });
const rowsOf = ({ evidence }) =>
  evidence.map(({ line, priority, tag, text }) => `${line} ${priority ? "new" : tag} ${text}`);

/** A manifest, then its rows when it is added. "new" marks the entries that a description should name. */
const MANIFESTS = [
  [
    "package.json",
    `{
  "scripts": { "got": "got" },
  "dependencies": {
    "got-scraping": "^3",
    "got": "^14",
    "sibling": "workspace:*"
  },
  "overrides": { "got": { "keyv": "5" } }
}`,
    [
      "4 new got-scraping ^3 (dependencies)",
      "5 new got ^14 (dependencies)",
      "6 added sibling workspace:* (dependencies)",
      "8 added keyv 5 (overrides.got)",
    ],
  ],
  ["pnpm-workspace.yaml", "packages: [a]\ncatalog:\n  # vue: old\n  vue: 3.10\n", ["4 new vue 3.10 (catalog)"]],
  [
    "requirements/dev.txt",
    `-r base.txt
--index-url https://user:secret@example.com/simple
httpx[http2] >=0.27 ; python_version < "3.13"  # client
idna==3.7 \\
    --hash=sha256:00
    # via httpx
-e git+https://example.com/tool.git@main#egg=tool
-e .
`,
    [
      '3 new httpx [http2] >=0.27 ; python_version < "3.13"',
      "7 new tool git+https://example.com/tool.git@main#egg=tool",
      "1 added base.txt (-r)",
      "2 added https://example.com/simple (--index-url)",
      "4 added idna ==3.7",
      "8 added .",
    ],
  ],
  ["constraints.txt", "idna<4\n", ["1 added idna <4"]],
  [
    "pyproject.toml",
    `[project]
dependencies = [
  "httpx>=0.27",
  "sibling",
]
[project.optional-dependencies]
cli = ["rich"]
[dependency-groups]
test = ["pytest", { include-group = "lint" }]
[tool.uv.sources]
sibling = { workspace = true }
[tool.poetry.dependencies]
python = "^3.9"
[tool.poetry.group.docs.dependencies]
sphinx = { version = "^7", optional = true }
`,
    [
      "3 new httpx >=0.27 (dependencies)",
      "7 new rich (optional-dependencies.cli)",
      "9 new pytest (dependency-groups.test)",
      "15 new sphinx ^7 optional=true (tool.poetry.group.docs.dependencies)",
      "4 added sibling (dependencies)",
      "11 added sibling workspace=true (tool.uv.sources)",
    ],
  ],
  ["Pipfile", '[requires]\npython_version = "3"\n[dev-packages]\npytest = "*"\n', ["4 new pytest * (dev-packages)"]],
  [
    "setup.py",
    `BASE = [
    "httpx>=0.27",  # "not-this"
]
BASE.append("idna")
setup(
    name="library",
    install_requires=BASE + ["rich"],
    extras_require={"test": ["pytest"]},
)
`,
    [
      "7 new rich (install_requires)",
      "2 new httpx >=0.27 (install_requires)",
      "4 new idna (install_requires)",
      "8 new pytest (extras_require)",
    ],
  ],
  [
    "setup.cfg",
    "[options]\ninstall_requires =\n    httpx>=0.27\n    # no\nzip_safe = no\n[options.extras_require]\ntest = pytest; rich\n",
    ["3 new httpx >=0.27 (install_requires)", "7 new pytest (extras_require.test)", "7 new rich (extras_require.test)"],
  ],
  [
    "go.mod",
    `module example.com/app
go 1.22
require (
	example.com/yaml/v3 v3.0.1
	example.com/sys v0.1.0 // indirect
)
require example.com/app/api v0.0.0
replace example.com/app/api => ./api
`,
    [
      "4 new example.com/yaml/v3 v3.0.1 (require)",
      "5 added example.com/sys v0.1.0 (indirect)",
      "7 added example.com/app/api v0.0.0 (require)",
      "8 added example.com/app/api => ./api (replace)",
    ],
  ],
  [
    "Cargo.toml",
    `[dependencies]
json = { package = "serde_json", version = "1" }
log.workspace = true
[target.'cfg(unix)'.dev-dependencies.libc]
version = "0.2"
`,
    [
      "2 new serde_json 1 package=serde_json (dependencies)",
      "4 new libc 0.2 (target.cfg(unix).dev-dependencies)",
      "3 added log workspace=true (dependencies)",
    ],
  ],
  [
    "Gemfile",
    `source "https://example.com"
RAILS = "~> 7.1"
gem "rails", RAILS # gem "not-this"
group :development, :test do
  gem 'rspec', '>= 3',
    :require => false
end
gem("engine", path: "engine")
`,
    [
      "3 new rails ~> 7.1",
      "5 new rspec >= 3 (development, test)",
      "1 added https://example.com (source)",
      "8 added engine path: engine",
    ],
  ],
  [
    "a.gemspec",
    'Gem::Specification.new do |s|\n  s.add_dependency "rack", ">= 2", "< 4"\n  s.add_development_dependency(%q<rake>.freeze, ["~> 13"])\nend\n',
    ["2 new rack >= 2, < 4 (runtime)", "3 new rake ~> 13 (development)"],
  ],
  [
    "composer.json",
    '{\n"require": { "php": "^8" },\n"require-dev": { "pestphp/pest": "^3" }\n}',
    ["3 new pestphp/pest ^3 (require-dev)", "2 added php ^8 (require)"],
  ],
  [
    "pom.xml",
    `<?xml version="1.0"?>
<project xmlns="urn:pom">
  <groupId>com.example</groupId><version>1</version>
  <properties><junit.version>5.10</junit.version><kafka.version>3.7</kafka.version></properties>
  <dependencies>
    <!-- <dependency><artifactId>not-this</artifactId></dependency> -->
    <dependency>
      <groupId>org.junit</groupId><artifactId>junit</artifactId><version>\${junit.version}</version><scope>test</scope>
    </dependency>
    <dependency><groupId>com.example</groupId><artifactId>api</artifactId><version>\${project.version}</version></dependency>
  </dependencies>
</project>`,
    [
      "8 new org.junit:junit 5.10 (test)",
      "10 added com.example:api (compile)",
      "4 added kafka.version 3.7 (version property)",
    ],
  ],
  [
    "build.gradle",
    `plugins { id 'java'; id 'com.example.shade' version '8.1' }
ext.okioVersion = '3.9'
dependencies {
  implementation "com.example:okio:$okioVersion" // api 'not:this:1'
  testImplementation group: 'junit', name: 'junit', version: '4.13'
  if (modern) {
    api('com.example:guava:33') { exclude group: 'x', module: 'y' }
  } else {
    api project(':legacy')
  }
}`,
    [
      "1 new com.example.shade 8.1 (plugin)",
      "4 new com.example:okio 3.9 (implementation)",
      "5 new junit:junit 4.13 (testImplementation)",
      "7 new com.example:guava 33 exclude group x module y (api)",
      "9 added :legacy (api)",
    ],
  ],
  [
    "build.gradle.kts",
    `repositories { maven { url = uri("https://example.com/m2") } }
dependencies {
  implementation(platform("com.example:bom:1.0"))
  testImplementation(libs.junit.api)
}`,
    [
      "3 new com.example:bom 1.0 (implementation)",
      "1 added https://example.com/m2 (repository)",
      "4 added libs.junit.api (testImplementation)",
    ],
  ],
  [
    "gradle/libs.versions.toml",
    '[versions]\nokio = "3.9"\n[libraries]\nokio = { module = "com.example:okio", version.ref = "okio" }\njunit = "junit:junit:4.13"\n[plugins]\nshade = "com.example.shade:8.1"\n',
    [
      "4 new com.example:okio 3.9 (libraries)",
      "5 new junit:junit 4.13 (libraries)",
      "7 new com.example.shade 8.1 (plugins)",
    ],
  ],
  [
    "App.csproj",
    `<Project>
  <PropertyGroup><Version>2.0</Version><PollyVersion>8.4</PollyVersion></PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Polly" Version="$(PollyVersion)" />
    <PackageReference Include="xunit"><Version>2.10</Version></PackageReference>
    <PackageReference Include="Serilog" />
  </ItemGroup>
</Project>`,
    ["4 new Polly 8.4 (PackageReference)", "5 new xunit 2.10 (PackageReference)", "6 added Serilog (PackageReference)"],
  ],
  [
    "Directory.Packages.props",
    '<Project><ItemGroup>\n<PackageVersion Include="Polly" Version="8.4" /></ItemGroup></Project>',
    ["2 new Polly 8.4 (PackageVersion)"],
  ],
  ["packages.config", '<packages>\n<package id="NUnit" version="3.14" />\n</packages>', ["2 new NUnit 3.14"]],
  [
    "pubspec.yaml",
    "name: app\ndependencies:\n  flutter:\n    sdk: flutter\n  http: ^1.2.0\n",
    ["5 new http ^1.2.0 (dependencies)", "3 added flutter sdk=flutter (dependencies)"],
  ],
  [
    "mix.exs",
    'defp deps do\n  [{:jason, "~> 1.4"},\n   {:api, in_umbrella: true}]\nend\n',
    ["2 new jason ~> 1.4", "3 added api in_umbrella: true"],
  ],
];

/** A manifest, a replacement in it, and the outcome. */
const EDITS = [
  ["package.json", '{ "version": "1.0.0", "scripts": {} }', ["1.0.0", "2.0.0"], "clear"],
  ["package.json", '{ "dependencies": { "a": "1" } }', ["} }", "}"], "inconclusive"],
  ["requirements.txt", "Flask_Login >= 1\n", ["Flask_Login >= 1", "flask-login>=1"], "clear"],
  ["requirements.txt", "a\n", ["a", "<<<<<<< HEAD"], "inconclusive"],
  ["Cargo.toml", '[dependencies]\na = "1"\n', ['"1"', '{ version = "1" }'], "clear"],
  ["Cargo.toml", '[dependencies]\na = "1"\n', ['"1"', '"1'], "inconclusive"],
  ["go.mod", "require example.com/a v1.0.0\n", ["a v1", "a/v2 v2"], "medium"],
  ["go.mod", "require (\nexample.com/a v1.0.0\n)\n", [")", ""], "inconclusive"],
  ["setup.py", 'setup(version="1", install_requires=load("a.txt"))', ['"1"', '"2"'], "clear"],
  ["setup.py", 'setup(version="1", install_requires=load("a.txt"))', ["a.txt", "b.txt"], "inconclusive"],
  ["setup.py", 'def load():\n    return ["a"]\n\nsetup(install_requires=load())', ['"a"', '"b"'], "inconclusive"],
  ["Gemfile", "%w[a b].each { |name| gem name }\n", ["a b", "a b c"], "inconclusive"],
  ["Gemfile", 'gem "a", "1"\n', ['"a", "1"', "'a', '1'"], "clear"],
  ["Gemfile", 'gem "a", "1"\n', ['"1"', '"1'], "inconclusive"],
  ["Gemfile", 'version = ENV.fetch("RAILS", "7")\ngem "rails", version\n', ["7", "8"], "inconclusive"],
  ["build.gradle", "dependencies {\n  api pick(1)\n}\n", ["1", "2"], "inconclusive"],
  ["build.gradle", "dependencies {\n  api 'a:b:1'\n}\n", ["}", ""], "inconclusive"],
  ["build.gradle", "dependencies {\n  api('a:b:1') { exclude module: 'c' }\n}\n", ["'c'", "'d'"], "medium"],
  ["build.gradle", "version = '1.0'\n", ["1.0", "1.1"], "clear"],
  ["build.gradle", "ext.kotlin_version = '1.0'\n", ["1.0", "1.1"], "medium"],
  ["build.gradle", "ext.versions = [\n  okio: '1.0',\n]\n", ["1.0", "1.1"], "medium"],
  ["build.gradle", "dependencies.add('api', 'a:b:1')\n", [":1", ":2"], "medium"],
  ["pom.xml", "<project><version>1</version></project>", ["1", "2"], "clear"],
  ["pom.xml", "<project><version>1</version></project>", ["</version>", ""], "inconclusive"],
  ["App.csproj", '<Project Sdk="Example.Sdk/1.0"></Project>', ["1.0", "2.0"], "medium"],
  [
    "mix.exs",
    'defp deps, do: [{:a, "~> 1", source()}]\ndefp source do\n  [git: "x"]\nend\n',
    ['"x"', '"y"'],
    "inconclusive",
  ],
  ["requirements.txt", "# tools\n", ["\n", "\rhttpx\n"], "high"],
  ["Package.swift", "// 1", ["1", "2"], "inconclusive"],
];

describe("manifests", () => {
  for (const [path, text, rows] of MANIFESTS) {
    it(`reads ${path}`, async () => {
      const signal = await compare(path, undefined, text);
      assert.deepEqual(rowsOf(signal), rows);
      assert.deepEqual(signal.unread, []);
    });
  }

  for (const [path, text, [from, to], expected] of EDITS) {
    it(`is ${expected} when ${JSON.stringify(from)} becomes ${JSON.stringify(to)} in ${path}`, async () => {
      assert.equal(outcomeOf(await compare(path, text, text.replace(from, to))), expected);
    });
  }

  it("pairs entries across sections, and shows a removed one where it was", async () => {
    const before = '[dependencies]\na = "1"\nb = { version = "1", optional = true }\nc = "1"\n\n[dev-dependencies]\n';
    const after = '[dependencies]\nb = { version = "2", optional = true }\n\n[dev-dependencies]\na = "1"\n';
    assert.deepEqual(rowsOf(await compare("Cargo.toml", before, after)), [
      "2 removed c 1 (dependencies)",
      "2 re-versioned b 1 → 2 (dependencies)",
      "5 moved a 1 (dependencies → dev-dependencies)",
    ]);
  });
});
