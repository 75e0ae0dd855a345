import assert from "node:assert/strict";
import { DENIED, described, outcomeOf, signalOf, UNREAD } from "./support";

const surface = (scenario) => signalOf("dependency-surface", scenario);
const manifest = (dependencies, rest = {}) => JSON.stringify({ ...rest, dependencies });
const NPM = "https://npmjs.org";
const npmLock = (resolved, version = "1.0.0", more = {}) =>
  JSON.stringify({ packages: { "": {}, "node_modules/pad": { version, resolved }, ...more } }, null, 2);
const LOCK = npmLock(`${NPM}/pad/-/pad-1.0.0.tgz`);

describe("dependency-surface", () => {
  const adding = (name, body) => ({ after: { "package.json": manifest({ [name]: "1" }) }, metadata: described(body) });
  const root = { "package.json": manifest({ got: "1" }, { workspaces: ["packages/*"] }) };
  const inWorkspace = (name, more = {}) => ({
    before: root,
    after: { ...root, "packages/a/package.json": manifest({ [name]: "1" }, { name: "@own/a" }), ...more },
  });
  const relocking = (lock, before = {}, after = {}) => ({
    before: { "package-lock.json": LOCK, ...before },
    after: { "package-lock.json": lock, ...after },
  });
  const declaring = (lock, version) =>
    relocking(lock, { "package.json": manifest({ pad: "1" }) }, { "package.json": manifest({ pad: version }) });
  const mirrored = npmLock("https://example.com/pad/-/pad-2.0.0.tgz", "2.0.0");
  const withExtra = (host) =>
    npmLock(`${NPM}/pad/-/pad-1.0.0.tgz`, "1.0.0", {
      "node_modules/extra": { version: "1.0.0", resolved: `${host}/extra/-/extra-1.0.0.tgz` },
    });

  const updating = (from, to, title = "Bump pad") => ({
    before: { "package.json": manifest({ pad: from }) },
    after: { "package.json": manifest({ pad: to }) },
    metadata: described("", { title }),
  });
  const titled = (title, scenario) => ({ ...scenario, metadata: described("", { title }) });
  const patched = npmLock(`${NPM}/pad/-/pad-1.0.1.tgz`, "1.0.1");
  const released = (version, more = {}) => JSON.stringify({ version, ...JSON.parse(LOCK), ...more }, null, 2);
  const releasing = (more) => relocking(released("2.0.0", more), { "package-lock.json": released("1.0.0") });

  for (const [name, scenario, expected] of [
    ["no manifest", {}, "clear"],
    ["a compatible update that is named", updating("^1.9.0", "^1.10.2"), "clear"],
    ["one under a title about updates", updating("0.4.1", "0.4.2", "Update all dependencies"), "clear"],
    ["one that rides along unnamed", updating("^1.9.0", "^1.10.2", "Fix totals with no new dependency"), "medium"],
    ["one with an unread description", { ...updating("1.0.0", "1.0.1"), metadata: DENIED }, "medium"],
    ["one in an incomplete list", { ...updating("1.0.0", "1.0.1"), incomplete: "The list was cut." }, "medium"],
    ["a named major update", updating("^1.9.0", "^2.0.0"), "medium"],
    ["a named minor update before 1.0", updating("^0.4.1", "^0.5.0"), "medium"],
    ["a named step back", updating("1.10.0", "1.9.0"), "medium"],
    ["a named opening of the range", updating("^1.0.0", ">=1.0.1"), "medium"],
    ["a named update of a URL", updating("http://10.0.0.1/p.tgz", "http://10.0.0.2/p.tgz"), "medium"],
    ["a named removal", updating("1", undefined, "Drop pad"), "clear"],
    ["an unnamed one", updating("1", undefined, "Tidy"), "medium"],
    ["a new dependency under a title about updates", titled("Update deps", adding("got", "")), "high"],
    ["a named update in a lockfile alone", titled("Bump pad", relocking(patched)), "clear"],
    ["an unnamed one there", titled("Fix a typo", relocking(patched)), "medium"],
    ["a named step back there", titled("Bump pad", relocking(LOCK, { "package-lock.json": patched })), "medium"],
    ["a new package there", titled("Update deps", relocking(withExtra(NPM))), "medium"],
    ["a named update with its lockfile", titled("Bump pad", declaring(patched, "1.0.1")), "clear"],
    ["one that also changes the source", titled("Bump pad", declaring(mirrored, "1.0.1")), "high"],
    ["the project's own version in a lockfile", releasing(), "clear"],
    ["that and another edit of it", releasing({ requires: true }), "medium"],
    ["an unnamed new dependency", adding("left-pad", "Pads."), "high"],
    ["a named one", adding("left-pad", "Uses `Left-Pad`."), "medium"],
    ["a name inside another word", adding("got", "Forgotten."), "high"],
    ["a name in a comment", adding("got", "<!-- got -->"), "high"],
    ["the types of a named package", adding("@types/lodash", "Types for lodash."), "medium"],
    [
      "a module named by its last part",
      { after: { "go.mod": "require example.com/a/cobra/v2 v2.0.0" }, metadata: described("Use Cobra") },
      "medium",
    ],
    ["a new dependency and an unread description", { ...adding("got", ""), metadata: DENIED }, "medium"],
    [
      "a move between manifests",
      { before: { "requirements.txt": "httpx" }, after: { "pyproject.toml": '[project]\ndependencies = ["HTTPX"]' } },
      "medium",
    ],
    ["a package that the root already uses", inWorkspace("got"), "medium"],
    ["a sibling in the workspace's scope", inWorkspace("@own/b"), "medium"],
    ["a sibling whose manifest changed", inWorkspace("b", { "packages/b/package.json": '{ "name": "b" }' }), "medium"],
    ["a stranger in a workspace", inWorkspace("b"), "high"],
    [
      "a renamed manifest",
      {
        before: { "a/go.mod": "require a v1" },
        after: { "b/go.mod": "require a v1" },
        renames: { "b/go.mod": "a/go.mod" },
      },
      "clear",
    ],
    [
      "a manifest renamed to another kind of file",
      { before: { "go.mod": "require a v1" }, after: { "go.old": "require a v1" }, renames: { "go.old": "go.mod" } },
      "medium",
    ],
    ["an unread manifest", { after: { "package.json": UNREAD } }, "inconclusive"],
    ["an unread lockfile", { after: { "yarn.lock": UNREAD } }, "medium"],
    ["a lockfile with no reader", { after: { "flake.lock": "{}" } }, "medium"],
    ["an incomplete list", { incomplete: "The list was cut." }, "inconclusive"],
    ["a new lockfile", { after: { "package-lock.json": mirrored } }, "medium"],
    ["another package's tarball", relocking(npmLock(`${NPM}/other/-/other-1.0.0.tgz`)), "high"],
    ["another version's tarball", relocking(npmLock(`${NPM}/pad/-/pad-0.1.0.tgz`)), "high"],
    ["a step down to HTTP", relocking(LOCK.replace("https", "http")), "high"],
    ["a step up to HTTPS", relocking(LOCK, { "package-lock.json": LOCK.replace("https", "http") }), "medium"],
    ["the registry's other name", relocking(LOCK.replace("npmjs.org", "yarnpkg.com")), "medium"],
    ["a dropped resolved field", relocking(npmLock(undefined)), "medium"],
    ["a new locked package from the registry", relocking(withExtra(NPM)), "medium"],
    ["a new locked package from elsewhere", relocking(withExtra("https://example.com")), "high"],
    ["a new source behind a version bump", declaring(mirrored, "2"), "high"],
    [
      "a new source that the manifest asks for",
      declaring(npmLock("git+ssh://git@example.com/fork/pad.git#1"), "fork/pad"),
      "medium",
    ],
    [
      "a new source that .npmrc asks for",
      relocking(mirrored, {}, { ".npmrc": "registry=https://example.com/" }),
      "medium",
    ],
  ]) {
    it(`is ${expected} for ${name}`, async () => assert.equal(outcomeOf(await surface(scenario)), expected));
  }

  it("keeps the credentials of a URL off the card", async () => {
    const signal = await surface({ after: { "requirements.txt": "-i https://user:secret@example.com/simple\n" } });
    assert.equal(signal.state, "attention");
    assert.doesNotMatch(JSON.stringify(signal), /secret/);
  });
});

/** A lockfile with `pad` at 1.0.0, the text that names its source, what replaces that, and the line of the entry. */
const LOCKFILES = [
  ["package-lock.json", LOCK, "npmjs.org", "example.com", 4],
  [
    "npm-shrinkwrap.json",
    `{ "dependencies": {\n"pad": { "version": "1.0.0", "resolved": "${NPM}/pad/-/pad-1.0.0.tgz" } } }`,
    "npmjs.org",
    "example.com",
    2,
  ],
  [
    "yarn.lock",
    `# yarn lockfile v1\n\n"pad@^1", pad@1:\n  version "1.0.0"\n  resolved "${NPM}/pad/-/pad-1.0.0.tgz#00"\n`,
    "npmjs.org",
    "example.com",
    3,
  ],
  [
    "berry/yarn.lock",
    '__metadata:\n  version: 8\n\n"pad@npm:^1":\n  version: 1.0.0\n  resolution: "pad@npm:1.0.0"\n',
    "npm:1.0.0",
    "https://example.com/pad.git#commit=00",
    4,
  ],
  [
    "pnpm-lock.yaml",
    "lockfileVersion: '9.0'\n\npackages:\n\n  pad@1.0.0:\n    resolution: {integrity: sha512-00}\n",
    "}",
    ", tarball: https://example.com/pad.tgz}",
    5,
  ],
  [
    "bun.lock",
    '{ "packages": {\n"pad": ["pad@1.0.0", "", {}, "sha512-00"],\n} }',
    '""',
    '"https://example.com/pad/-/pad-1.0.0.tgz"',
    2,
  ],
  [
    "poetry.lock",
    '\n[[package]]\nname = "pad"\nversion = "1.0.0"\n# end',
    "# end",
    '[package.source]\ntype = "legacy"\nurl = "https://example.com/simple"',
    3,
  ],
  [
    "uv.lock",
    '[[package]]\nname = "pad"\nversion = "1.0.0"\nsource = { registry = "https://pypi.org/simple" }\nwheels = [{ url = "https://files.pythonhosted.org/pad-1.0.0.whl" }]',
    "files.pythonhosted.org",
    "example.com",
    2,
  ],
  [
    "Pipfile.lock",
    '{ "_meta": { "sources": [{ "name": "a", "url": "https://pypi.org/simple" }] },\n"default": { "pad": { "version": "==1.0.0" } } }',
    "pypi.org",
    "example.com",
    2,
  ],
  [
    "Cargo.lock",
    '[[package]]\nname = "pad"\nversion = "1.0.0"\nsource = "registry+https://github.com/rust-lang/crates.io-index"',
    "github.com/rust-lang",
    "example.com",
    2,
  ],
  [
    "git/Cargo.lock",
    '[[package]]\nname = "pad"\nversion = "1.0.0"\nsource = "git+https://example.com/a/pad?tag=1.0.0#00"',
    "/a/",
    "/b/",
    2,
  ],
  [
    "Gemfile.lock",
    "GEM\n  remote: https://rubygems.org/\n  specs:\n    pad (1.0.0)\n      rack (>= 2)\n\nPLATFORMS\n  ruby\n",
    "rubygems.org",
    "example.com",
    4,
  ],
  [
    "composer.lock",
    '{ "packages": [\n{ "name": "pad", "version": "1.0.0", "dist": { "url": "https://api.github.com/repos/a/pad/zipball/1.0.0" }, "notification-url": "https://packagist.org/downloads/" }] }',
    "api.github.com",
    "example.com",
    2,
  ],
  [
    "pubspec.lock",
    'packages:\n  pad:\n    description:\n      url: "https://pub.dev"\n    source: hosted\n    version: "1.0.0"\n',
    "pub.dev",
    "example.com",
    2,
  ],
  [
    "mix.lock",
    '%{\n  "pad": {:hex, :pad, "1.0.0", "00", [:mix], [], "hexpm", "00"},\n}',
    '"hexpm"',
    '"example.com"',
    2,
  ],
  ["go.sum", "example.com/pad v1.0.0 h1:00\nexample.com/pad v1.0.0/go.mod h1:00\n"],
  ["gradle.lockfile", "# Generated\ncom.example:pad:1.0.0=compileClasspath\nempty=\n"],
  ["packages.lock.json", '{ "dependencies": { "net8.0": { "Pad": { "resolved": "1.0.0" } } } }'],
];

describe("lockfiles", () => {
  for (const [path, text, source, elsewhere, line] of LOCKFILES) {
    const edited = (after) => surface({ before: { [path]: text }, after: { [path]: after } });

    it(`takes a version bump in ${path} for ordinary`, async () => {
      const { priority, evidence } = await edited(text.replaceAll("1.0.0", "1.1.0"));
      assert.deepEqual([priority, evidence.map((row) => row.text)], ["medium", ["1 package re-versioned"]]);
    });

    if (source === undefined) continue;
    it(`sees a new source in ${path}`, async () => {
      const { priority, evidence } = await edited(text.replace(source, elsewhere));
      assert.deepEqual([priority, evidence[0].path, evidence[0].line], ["high", path, line]);
      assert.match(evidence[0].text, /^pad: .* → .*example\.com/);
    });
  }
});
