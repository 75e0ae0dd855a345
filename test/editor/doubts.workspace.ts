import { TestRepository } from "../support/repository";

const parses = (body) => `it("parses", () => {\n  const order = parse(text);\n  ${body}\n});\n`;
const adds = (name, index) => `it("${name}", () => {\n  expect(${name}(cart)).toBe(${index + 10});\n});\n`;
const NAMES = ["total", "tax", "shipping", "discount", "weight", "volume", "deposit"];

export default function () {
  const { root } = TestRepository.withBranch(
    { "cart.test.js": NAMES.map(adds).join("\n"), "order.test.js": parses("expect(order.id).toBe(41);") },
    { "cart.test.js": NAMES.slice(0, 2).map(adds).join("\n"), "order.test.js": parses("Orders.match(order);") },
  );
  return { folders: [root] };
}
