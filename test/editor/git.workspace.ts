import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { TestRepository } from "../support/repository";

export const CREDENTIALS = { username: "me", password: "made-up" };

/** A clone that is behind a remote which wants a password. Git can fetch from plain files over HTTP. */
export default async function () {
  const remote = TestRepository.empty();
  remote.commit({ "a.txt": "a\n" });
  remote.git("branch", "release");
  const clone = remote.clone();
  clone.git("switch", "--quiet", "--create", "feature");
  clone.commit({ "b.txt": "b\n" });
  remote.commit({ "c.txt": "c\n" });
  remote.git("update-server-info");

  const expected = `Basic ${btoa(`${CREDENTIALS.username}:${CREDENTIALS.password}`)}`;
  const server = createServer(async ({ headers, url }, response) => {
    if (headers.authorization !== expected) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const body = await readFile(join(remote.root, ".git", url.split("?")[0])).catch(() => undefined);
    return response.writeHead(body ? 200 : 404).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  clone.git("remote", "set-url", "origin", `http://127.0.0.1:${server.address().port}/`);
  return { folders: [clone.root], env: { GIT_ALLOW_PROTOCOL: "http" }, dispose: () => server.close() };
}
