import assert from "node:assert/strict";
import * as vscode from "vscode";
import { findSession, requestSession } from "../../src/editor/github/session";
import * as editor from "./support";

let providers = 0;

/** A provider that matches scopes as VS Code's GitHub one does: exactly, or all sessions for none. */
function providerWith(...scopeLists) {
  const id = `hub-${++providers}`;
  const sessions = [];
  const createSession = (scopes) => {
    const session = { id: `${sessions.length}`, accessToken: "token", account: { id: "1", label: "me" }, scopes };
    sessions.push(session);
    return session;
  };
  scopeLists.forEach(createSession);
  const key = (scopes) => scopes.toSorted().join();
  const provider = {
    onDidChangeSessions: new vscode.EventEmitter().event,
    getSessions: async (scopes = []) => sessions.filter((it) => scopes.length === 0 || key(it.scopes) === key(scopes)),
    createSession: async (scopes) => createSession(scopes),
    removeSession: async () => undefined,
  };
  vscode.authentication.registerAuthenticationProvider(id, "Hub", provider);
  return { id, sessions };
}

async function signIn(provider, consents) {
  const done = requestSession(provider);
  for (let given = 0; given < consents; given++) await editor.clickDialog("Allow");
  await done;
}

describe("signing in", () => {
  it("reuses a session that has the repo scope among others", async () => {
    const { id, sessions } = providerWith(["user:email"], ["repo", "workflow", "user:email", "read:user"]);
    assert.equal(await findSession(id), undefined);
    await signIn(id, 1);
    assert.deepEqual([(await findSession(id)).id, sessions.length], ["1", 2]);
  });

  it("makes a new session when none suffices", async () => {
    const { id } = providerWith(["user:email"]);
    await signIn(id, 2);
    assert.deepEqual((await findSession(id)).scopes, ["repo"]);
  });

  it("asks for the repo scope alone when nobody is signed in", async () => {
    const { id, sessions } = providerWith();
    await signIn(id, 1);
    assert.deepEqual(
      sessions.map(({ scopes }) => scopes),
      [["repo"]],
    );
  });
});
