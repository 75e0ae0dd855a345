import { inRepository, registerCommands } from "../commands";
import type { Services } from "../services";

export function registerProve(services: Services): void {
  registerCommands(services, {
    "premerge.proveTests": inRepository(services, async (repository) =>
      (await import("./branch")).proveBranch(services, repository),
    ),
  });
}
