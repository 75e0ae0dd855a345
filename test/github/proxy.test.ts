import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { premerge } from "../support/cli";
import { useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const portOf = (server) => server.address().port;
const splice = (socket, port) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => undefined);

describe("the command line behind a proxy", () => {
  const standIn = useStandIn();
  let secure, proxy, tunnels, triage;
  beforeEach(async () => {
    const { github } = standIn;
    const folder = temporaryFolder();
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
    const identity = { key: readFileSync(key), cert: readFileSync(cert) };
    secure = createTlsServer(identity, (socket) => splice(socket, new URL(github.url).port));
    tunnels = [];
    proxy = createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers["proxy-authorization"], headers.authorization]);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      splice(socket, portOf(secure));
    });
    for (const server of [secure, proxy]) await once(server.listen(0, "127.0.0.1"), "listening");
    github.addRepository("acme/shop", { "a.txt": "a\n" }).openPullRequest();
    triage = (env) =>
      premerge(folder, ["triage", "acme/shop#1", "--peek"], {
        ...github.env,
        PREMERGE_GITHUB_API_URL: `https://127.0.0.1:${portOf(secure)}`,
        NODE_EXTRA_CA_CERTS: cert,
        HTTPS_PROXY: `http://me:secret@127.0.0.1:${portOf(proxy)}`,
        ...env,
      });
  });
  afterEach(() => [secure, proxy].forEach((server) => server.close()));

  it("tunnels through HTTPS_PROXY, which sees its own password and not the token", async () => {
    const { stdout, stderr } = await triage();
    assert.deepEqual([stdout.split(" ")[0], stderr], ["CLEAN", ""]);
    assert.deepEqual(tunnels[0], [`127.0.0.1:${portOf(secure)}`, `Basic ${btoa("me:secret")}`, undefined]);
  });

  it("goes straight to a host in NO_PROXY, and to plain http on this machine", async () => {
    for (const env of [{ NO_PROXY: "example.com,127.0.0.1" }, standIn.github.env]) {
      assert.match((await triage(env)).stdout, /^CLEAN/);
    }
    assert.deepEqual(tunnels, []);
  });

  it("takes an address with no scheme, as curl and git do", async () => {
    assert.match((await triage({ HTTPS_PROXY: `127.0.0.1:${portOf(proxy)}` })).stdout, /^CLEAN/);
    assert.notEqual(tunnels.length, 0);
  });

  it("names the variable when it is no address, without showing it", async () => {
    const { code, stdout, stderr } = await triage({ HTTPS_PROXY: "http://me:secret@[" });
    assert.equal(code, 2);
    assert.match(stdout + stderr, /HTTPS_PROXY is not/);
    assert.doesNotMatch(stdout + stderr, /secret/);
  });
});
