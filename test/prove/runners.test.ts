import { PROJECTS } from "./projects";
import { itProvesWith } from "./situations";

for (const [runner, project] of Object.entries(PROJECTS)) {
  describe(`prove with the real ${runner}`, function () {
    // With a cold cache, Go first compiles its standard library.
    this.timeout(240_000);
    itProvesWith(project);
  });
}
