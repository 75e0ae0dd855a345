import type { Workspace } from "../../scripts/editor/harness";
import { TestRepository } from "../support/repository";

const TEST = 'it("adds prices", () => {\n  expect(total([1, 2])).toBe(3);\n});\n';

export default function prepare(): Workspace {
  const repository = TestRepository.withBranch(
    {
      ".premerge.yml": "handoff:\n  to: linear\n  gate:\n    run: cat .git/findings.json\n",
      // The suite shows that the key does not go where a workspace says.
      ".vscode/settings.json": '{ "premerge.linear.apiUrl": "http://127.0.0.1:1/" }\n',
      "src/cart.js": "export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n",
      "test/cart.test.js": TEST,
    },
    {
      "src/cart.js": "// TODO: refunds\nexport const total = (prices) => round(prices.reduce((a, b) => a + b, 0));\n",
      "test/cart.test.js": `${TEST}it("rounds half a cent up", () => {\n  expect(total([1.005])).toBe(1.01);\n});\n`,
      "docs/totals.md": "Totals are rounded to cents.\n",
    },
    "Round totals to cents\n\nThe payment provider refuses fractions of a cent.",
  );
  repository.git("branch", "--move", "eng-1-round-totals");
  repository.write({ ".git/findings.json": "[]" });
  return { folders: [repository.root] };
}
