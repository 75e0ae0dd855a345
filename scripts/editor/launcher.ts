// The executable that @vscode/test-electron starts. It opens the window, prints what the driver extension reports and
// stores its result. It does not pass --extensionTestsPath on, because in that mode VS Code refuses to show dialogs.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { describeFailure, SetupError } from "../lib/failure";
import { DEBUGGING, startBrowser } from "./browser";
import { startCodeServer, windowUrl } from "./code-server";
import { editorEnvironment, exitOnSignals, startProgram } from "./processes";
import { profileArguments } from "./profile";

const START_MINUTES = 3;
const RUN_MINUTES = 20;

async function openWindow({ editor, profile, target, trust }, driver) {
  if (editor.kind === "code-server") {
    const server = await startCodeServer(profile, { trust });
    const browser = await startBrowser(windowUrl(server.address, target, driver), join(profile.userData, "browser"));
    return { address: browser.address, ended: Promise.race([server.ended, browser.ended]) };
  }
  const args = [
    ...[target, ...profileArguments(profile), `--extensionDevelopmentPath=${driver}`, DEBUGGING.flag],
    ...["--no-sandbox", "--disable-gpu-sandbox", "--disable-updates", "--skip-welcome", "--skip-release-notes"],
    ...["--use-inmemory-secretstorage", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows"],
    ...(trust ? [] : ["--disable-workspace-trust"]),
  ];
  return startProgram(editor.executable, args, { env: editorEnvironment(), ready: DEBUGGING.announcement });
}

async function failAfter(minutes, problem) {
  await delay(minutes * 60_000);
  throw new SetupError(`${problem} within ${minutes} minutes.`);
}

async function relay(socket) {
  for await (const line of createInterface({ input: socket })) {
    const message = JSON.parse(line);
    if ("print" in message) console.log(message.print);
    else if ("error" in message) throw new SetupError(message.error);
    else return message.result;
  }
  throw new SetupError("The extension host ended early. It crashed, or the window was closed or reloaded.");
}

async function launch() {
  const { values } = parseArgs({ strict: false });
  const session = JSON.parse(readFileSync(values.session, "utf8"));
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  Object.assign(process.env, {
    PREMERGE_DRIVER_PORT: server.address().port,
    PREMERGE_DRIVER_TASK: values.extensionTestsPath,
    PREMERGE_USER_DATA: session.profile.userData,
  });
  const connected = once(server, "connection");
  const tooSlow = failAfter(START_MINUTES, "The editor did not start");
  const window = await Promise.race([openWindow(session, values.extensionDevelopmentPath), tooSlow]);
  const [socket] = await Promise.race([connected, window.ended, tooSlow]);
  socket.write(`${window.address}\n`);
  const result = await Promise.race([relay(socket), window.ended, failAfter(RUN_MINUTES, "The run did not end")]);
  writeFileSync(session.resultFile, JSON.stringify(result));
}

exitOnSignals();
// The input closes when the parent is gone, however it ended.
process.stdin.resume().once("close", () => process.exit(1));
launch().then(
  () => process.exit(0),
  (error) => {
    console.error(describeFailure(error));
    process.exit(1);
  },
);
