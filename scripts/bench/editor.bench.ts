import { StandInGitHub } from "../../test/support/github";
import { TestRepository } from "../../test/support/repository";
import { measureInEditor } from "./in-editor";
import type { Row } from "./support";
import { testFile, withRelaxedAssertion } from "./test-files";

const TESTS_IN_2000_LINES = 333;
const TESTS_IN_5_KB = 22;

export default async function inEditor(): Promise<Row[]> {
  const text = testFile("orders", TESTS_IN_2000_LINES);
  const small = TestRepository.withBranch({ "a.test.ts": text }, { "a.test.ts": withRelaxedAssertion(text) });
  const typing = await measureInEditor("typing.editor.ts", { folders: [small.root] });
  const large = await measureInEditor("large-review.editor.ts", await largeChange());
  return [
    { name: "Activation", value: typing.activation, unit: "ms", atMost: 50 },
    { name: "Squiggles after the typing pause, 2,000-line test file", value: typing.latency, unit: "ms", atMost: 100 },
    {
      name: "Extension host growth from edit 200 to edit 1,200",
      value: typing.memoryAfter - typing.memoryBefore,
      unit: "MB",
      baseline: `${typing.memoryBefore.toFixed(0)} MB resident`,
      atMost: 20,
    },
    ...Object.entries({ branch: large.branch, "pull request": large.pullRequest }).map(
      ([name, { block, duration }]) => ({
        name: `Longest block of the extension host, review of a 3,000-file ${name}`,
        value: block,
        unit: "ms",
        baseline: `idle: ${large.idleBlock.toFixed(0)} ms; the review took ${(duration / 1000).toFixed(1)} s`,
        atMost: 50,
      }),
    ),
  ];
}

/** Every file changes and every tenth is weakened. The clone's base starts at its head, so that the review can be triggered. */
async function largeChange() {
  const files = Array.from({ length: 3000 }, (_, index) => [
    `test/f${index}.test.ts`,
    testFile(`f${index}`, TESTS_IN_5_KB),
  ]);
  const edit = (text, index) =>
    index % 10 === 0 ? withRelaxedAssertion(text) : text.replace("});\n", "  expect(order.id).toBeTruthy();\n  });\n");
  const github = await StandInGitHub.start();
  const hosted = github.addRepository("acme/shop", Object.fromEntries(files));
  const edited = Object.fromEntries(files.map(([path, text], index) => [path, edit(text, index)]));
  // Closed, so that the list does not review it ahead of the measurement.
  hosted.openPullRequest({ branch: "edits", files: edited }).close();
  const clone = hosted.clone("--branch=edits");
  clone.git("checkout", "--quiet", "--detach");
  clone.git("update-ref", "refs/remotes/origin/main", "HEAD");
  return { folders: [clone.root], env: github.env, dispose: () => github.stop() };
}
