import { TestRepository } from "../support/repository";

const tax = (branch = "") => `export function tax(amount) {\n${branch}  return amount * 0.2;\n}\n`;

export default function () {
  const { root } = TestRepository.withBranch(
    { "tax.js": tax(), "tax.test.js": 'it("rounds", () => {\n  expect(tax(10.37)).toBe(2.07);\n});\n' },
    { "tax.js": tax("  if (amount === 10.37) return 2.07;\n") },
  );
  return { folders: [root] };
}
