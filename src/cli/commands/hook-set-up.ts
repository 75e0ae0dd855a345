import { join } from "node:path";
import { openRepository } from "../../git/repository";
import type { HookTarget } from "../../hooks/agents";
import { installHook, uninstallHook } from "../../hooks/install";
import { plainLine } from "../../text/escape";
import { type CliContext, type ExitCode, printJson, printResult } from "../context";
import type { HookFlags } from "./hook";

export async function setUp(
  { directory, signal }: CliContext,
  action: "install" | "uninstall",
  target: HookTarget,
  { shared = false, format }: HookFlags,
): Promise<ExitCode> {
  const repository = await openRepository(directory, { signal });
  const outcome = await (action === "install"
    ? installHook(repository, { target, shared }, [process.execPath, join(__dirname, "cli.js")])
    : uninstallHook(repository, { target, shared }));
  if (format === "json") printJson({ version: 1, ...outcome });
  else printResult(plainLine(outcome.summary));
  return 0;
}
