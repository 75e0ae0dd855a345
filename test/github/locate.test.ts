import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Git } from "../../src/git/git";
import { parseReference, parseRemoteUrl } from "../../src/github/address";
import { endpointOf } from "../../src/github/hosts";
import { findGitHubLocation } from "../../src/github/locate";
import { findToken } from "../../src/github/tokens";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

const spelled = (repository) => repository && `${repository.host}/${repository.owner}/${repository.name}`;

describe("finding GitHub", () => {
  let saved;
  beforeEach(() => {
    saved = { ...process.env };
    process.env.HOME = process.env.USERPROFILE = temporaryFolder();
    delete process.env.PREMERGE_GITHUB_API_URL;
  });
  afterEach(() => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, saved);
  });

  it("reads remote URLs", () => {
    for (const [url, expected] of [
      ["https://github.com/acme/shop.git", "github.com/acme/shop"],
      ["https://user:secret@GitHub.com/acme/shop.js/", "github.com/acme/shop.js"],
      ["git@github.com:acme/shop.git", "github.com/acme/shop"],
      ["github.com:/acme/shop", "github.com/acme/shop"],
      ["ssh://git@ssh.github.com:443/acme/shop.git", "github.com/acme/shop"],
      ["https://git.example.com:8443/acme/shop", "git.example.com:8443/acme/shop"],
      ["https://github.com@other.example/acme/shop", "other.example/acme/shop"],
      ["https://gitlab.example/group/subgroup/shop", undefined],
      ["C:/work/shop", undefined],
      ["../shop.git", undefined],
    ]) {
      assert.equal(spelled(parseRemoteUrl(url)?.repository), expected, url);
    }
  });

  it("reads a number or a pasted URL", () => {
    for (const [input, expected] of [
      [" 12\n", undefined],
      ["#12", undefined],
      ["acme/shop#12", "github.com/acme/shop"],
      ["git.example.com/acme/shop#12", "git.example.com/acme/shop"],
      ["https://www.github.com/acme/shop/pull/12/files?w=1#diff-1", "github.com/acme/shop"],
      ["git.example.com/acme/shop/pull/12.diff", "git.example.com/acme/shop"],
    ]) {
      const { number, repository } = parseReference(input);
      assert.deepEqual([number, spelled(repository)], [12, expected], input);
    }
  });

  it("takes GH_HOST for the host of a name that gives none", () => {
    process.env.GH_HOST = "git.example.com";
    assert.equal(spelled(parseReference("acme/shop#12").repository), "git.example.com/acme/shop");
  });

  it("refuses what names no pull request", () => {
    const urls = ["issues/12", "pull/", "pull/12x"].map((end) => `https://github.com/acme/shop/${end}`);
    for (const input of ["", "0", "-1", "1.5", "99999999999", "twelve", "file:///acme/shop/pull/1", ...urls]) {
      assert.throws(() => parseReference(input), { code: "bad-argument", message: /Give a number, or a URL/ }, input);
    }
  });

  async function locate(config, settings) {
    const repository = TestRepository.empty();
    for (const [key, value] of Object.entries(config)) repository.git("config", key, value);
    return spelled((await findGitHubLocation(new Git(repository.root), settings))?.repository);
  }

  const FORK = { "remote.origin.url": "git@github.com:me/shop", "remote.upstream.url": "git@github.com:acme/shop" };
  const ENTERPRISE = { "remote.origin.url": "https://git.example.com/acme/shop" };
  for (const [name, config, settings, expected] of [
    ["a fork's upstream", FORK, {}, "github.com/acme/shop"],
    ["gh's default repository", { ...FORK, "remote.origin.gh-resolved": "base" }, {}, "github.com/me/shop"],
    ["the override in git's config", { ...FORK, "premerge.repository": "other/app" }, {}, "github.com/other/app"],
    ["the override in the settings", {}, { repository: "git.example.com/a/b" }, "git.example.com/a/b"],
    ["a named Enterprise host", ENTERPRISE, { enterpriseHosts: ["git.example.com"] }, "git.example.com/acme/shop"],
    ["nothing on an unknown host", ENTERPRISE, {}, undefined],
    ["nothing without a remote", {}, {}, undefined],
    [
      "a URL shorthand",
      { "remote.origin.url": "hub:acme/shop", "url.https://github.com/.insteadOf": "hub:" },
      {},
      "github.com/acme/shop",
    ],
  ]) {
    it(`finds ${name}`, async () => assert.equal(await locate(config, settings), expected));
  }

  it("resolves an SSH alias, also from an included file", async () => {
    const folder = join(process.env.HOME, ".ssh");
    mkdirSync(join(folder, "conf.d"), { recursive: true });
    writeFileSync(join(folder, "config"), "\ufeffInclude conf.d/*\r\nHost lab\r\n  HostName gitlab.example\r\n");
    writeFileSync(join(folder, "conf.d/work"), "Host Work\n  Hostname ssh.github.com\n  Port 443\n");
    assert.equal(await locate({ "remote.origin.url": "git@Work:acme/shop.git" }), "github.com/acme/shop");
    assert.equal(await locate({ "remote.origin.url": "git@lab:acme/shop.git" }), undefined);
  });

  it("goes on without an SSH configuration that does not parse", async () => {
    mkdirSync(join(process.env.HOME, ".ssh"));
    writeFileSync(join(process.env.HOME, ".ssh/config"), 'Host "lab\n');
    const remotes = { "remote.origin.url": "git@lab:acme/shop.git", "remote.hub.url": "git@github.com:acme/shop" };
    assert.equal(await locate(remotes), "github.com/acme/shop");
  });

  it("refuses a malformed override", () =>
    assert.rejects(locate({ "premerge.repository": "shop" }), { message: /Write OWNER\/NAME/ }));

  it("knows each kind of host's endpoint", () => {
    for (const [host, settings, expected] of [
      ["github.com", {}, "https://api.github.com/graphql"],
      ["acme.ghe.com", {}, "https://api.acme.ghe.com/graphql"],
      ["git.example.com", {}, "https://git.example.com/api/graphql"],
      ["github.com", { apiUrl: "https://git.example.com/api/v3" }, "https://api.github.com/graphql"],
      ["git.example.com", { apiUrl: "https://gateway.example/api/v3" }, "https://gateway.example/api/graphql"],
      ["github.com", { apiUrl: "https://proxy.example/hub/" }, "https://proxy.example/hub/graphql"],
      [
        "github.com",
        { apiUrl: "https://git.example.com/api/v3", enterpriseHosts: ["git.example.com"] },
        "https://api.github.com/graphql",
      ],
    ]) {
      assert.equal(endpointOf(host, settings).graphql, expected);
    }
    assert.throws(() => endpointOf("github.com", { apiUrl: "http://proxy.example" }), { message: /https/ });
  });

  const ALL = { GH_TOKEN: "cloud", GITHUB_TOKEN: "workflow", GH_ENTERPRISE_TOKEN: "enterprise" };
  for (const [name, host, env, settings, expected] of [
    ["the editor's session first", "github.com", ALL, { session: async () => "session" }, "session"],
    ["GH_TOKEN next", "github.com", ALL, {}, "cloud"],
    ["GITHUB_TOKEN next", "github.com", { ...ALL, GH_TOKEN: "" }, {}, "workflow"],
    ["the Enterprise token for GH_HOST", "git.example.com", { ...ALL, GH_HOST: "git.example.com" }, {}, "enterprise"],
    ["it for a host in the settings", "git.example.com", ALL, { enterpriseHosts: ["git.example.com"] }, "enterprise"],
    ["no token for another host", "other.example", { ...ALL, GH_HOST: "git.example.com" }, {}, undefined],
    ["no token for a look-alike host", "github.com.example", ALL, {}, undefined],
    ["no token for someone's tenant", "other.ghe.com", ALL, {}, undefined],
    ["no server's token for github.com", "github.com", { ...ALL, GITHUB_SERVER_URL: "https://git.example" }, {}],
  ]) {
    it(`uses ${name}`, async () => {
      Object.assign(process.env, env);
      assert.equal((await findToken(host, settings))?.value, expected);
    });
  }

  it("asks gh last, and only for what it has stored", async () => {
    const script = '#!/bin/sh\n[ "$3" = --hostname=git.example.com ] && echo "${GH_ENTERPRISE_TOKEN:-stored}"\n';
    writeFileSync(join(process.env.HOME, "gh"), script, { mode: 0o755 });
    Object.assign(process.env, ALL, { PATH: process.env.HOME + delimiter + process.env.PATH });
    assert.equal((await findToken("github.com", {})).value, "cloud");
    assert.equal((await findToken("git.example.com", {})).value, "stored");
    assert.equal(await locate(ENTERPRISE), "git.example.com/acme/shop");
  });
});
