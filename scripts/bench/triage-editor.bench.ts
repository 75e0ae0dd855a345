import { StandInGitHub } from "../../test/support/github";
import { addBusyRepository } from "./busy-repository";
import { measureInEditor } from "./in-editor";
import type { Row } from "./support";

export default async function triageInEditor(): Promise<Row[]> {
  const github = await StandInGitHub.start();
  try {
    const clone = addBusyRepository(github, 1000).clone();
    clone.git("remote", "remove", "origin");
    const workspace = { folders: [clone.root], env: github.env };
    const { idleBlock, longestBlock, duration, regrouping } = await measureInEditor("triage.editor.ts", workspace);
    return [
      {
        name: "Longest block of the extension host, 1,000 pull requests",
        value: longestBlock,
        unit: "ms",
        baseline: `idle: ${idleBlock.toFixed(0)} ms; listing took ${(duration / 1000).toFixed(1)} s`,
        atMost: 50,
      },
      { name: "Regrouping 1,000 rows while marks fill in", value: regrouping, unit: "ms" },
    ];
  } finally {
    await github.stop();
  }
}
