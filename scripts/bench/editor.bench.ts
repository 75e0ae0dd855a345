import { TestRepository } from "../../test/support/repository";
import { measureInEditor } from "./in-editor";
import type { Row } from "./support";
import { testFile, withRelaxedAssertion } from "./test-files";

const TESTS_IN_2000_LINES = 333;
const TESTS_IN_5_KB = 22;

// The built-in TypeScript and JSON support share the extension host, and would be measured with us.
const settings = { "files.autoSave": "off", "files.associations": { "*.ts": "plaintext" } };

export default async function inEditor(): Promise<Row[]> {
  const text = testFile("orders", TESTS_IN_2000_LINES);
  const small = TestRepository.withBranch({ "a.test.ts": text }, { "a.test.ts": withRelaxedAssertion(text) });
  const typing = await measureInEditor("typing.editor.ts", { folders: [small.root], settings });
  const large = await measureInEditor("large-review.editor.ts", { folders: [largeChange().root], settings });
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
    {
      name: "Longest block of the extension host, 3,000-file review",
      value: large.longestBlock,
      unit: "ms",
      baseline: `idle: ${large.idleBlock.toFixed(0)} ms; the review took ${(large.duration / 1000).toFixed(1)} s`,
      atMost: 50,
    },
  ];
}

/** Every file changes and every tenth is weakened. `main` starts at the head, so that the review can be triggered. */
function largeChange() {
  const files = Array.from({ length: 3000 }, (_, index) => [
    `test/f${index}.test.ts`,
    testFile(`f${index}`, TESTS_IN_5_KB),
  ]);
  const edit = (text, index) =>
    index % 10 === 0 ? withRelaxedAssertion(text) : text.replace("});\n", "  expect(order.id).toBeTruthy();\n  });\n");
  const repository = TestRepository.withBranch(
    Object.fromEntries(files),
    Object.fromEntries(files.map(([path, text], index) => [path, edit(text, index)])),
  );
  repository.git("branch", "--force", "main", "HEAD");
  return repository;
}
