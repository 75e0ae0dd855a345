import { TestRepository } from "../support/repository";

export default function () {
  const { root } = TestRepository.withBranch(
    {
      "test/support.js": "export const later = it.skip;\n",
      "test/cart.test.js": 'import { later } from "./support";\n\nit("pays", () => {\n  expect(pay()).toBe(1);\n});\n',
    },
    { "README.md": "# Shop\n" },
  );
  return { folders: [root] };
}
