export const RUNNING_TEST = `import { expect, it } from "vitest";
import { add } from "../src/add";

it("adds", () => {
  expect(add(1, 2)).toBe(3);
});
`;

export const SKIPPED_TEST = RUNNING_TEST.replace('it("adds"', 'it.skip("adds"');
