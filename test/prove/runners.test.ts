import { PROJECTS } from "./projects";
import { itProvesWith } from "./situations";

for (const [runner, project] of Object.entries(PROJECTS)) {
  describe(`prove with the real ${runner}`, () => itProvesWith(project));
}
