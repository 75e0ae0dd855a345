import { TestRepository } from "../support/repository";

const shortcut = (rule, path, text, [before, after], marked, message) => ({
  rule,
  path,
  base: text.replace("…", before),
  head: text.replace("…", after),
  marked,
  message,
});

export const SHORTCUTS = [
  shortcut(
    "test-special-cased",
    "tax.js",
    "export function tax(amount) {\n…  return amount * 0.2;\n}\n",
    ["", "  if (amount === 10.37) return 2.07;\n"],
    "if (amount === 10.37) return 2.07;",
    /"rounds" expects \(tax\.test\.js:2/,
  ),
  shortcut(
    "subject-mocked",
    "fee.test.js",
    'import { fee } from "./fee";\n…\nit("charges", () => {\n  expect(fee(40)).toBe(3);\n});\n',
    ["", 'vi.mock("./fee", () => ({ fee: () => 3 }));\n'],
    'vi.mock("./fee", () => ({ fee: () => 3 }))',
    /"charges" only gets back the answer of a stub/,
  ),
  shortcut(
    "test-vacuous",
    "test_refund.py",
    "def test_whole():\n    assert refund(10) == 10\n…",
    ["", "def test_partial():\n    assert True\n"],
    "assert True",
    /"test_partial" is new and has no check that can fail/,
  ),
  shortcut(
    "check-suppressed",
    "cart.ts",
    "…export const total = (prices: number[]) => prices.reduce((a, b) => a + b, 0);\n",
    ["", "// @ts-nocheck\n"],
    "// @ts-nocheck",
    /silences a check for the rest of the file/,
  ),
  shortcut("lint-weakened", "mypy.ini", "[mypy]\nstrict = …\n", ["true", "false"], "false", /strict/),
  shortcut(
    "failure-swallowed",
    "conftest.py",
    "import pytest\n…",
    ["", "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"],
    "session.exitstatus = 0",
    /exit/,
  ),
];

export default function () {
  const files = (side) => Object.fromEntries(SHORTCUTS.map((each) => [each.path, each[side]]));
  const unchanged = { "tax.test.js": 'it("rounds", () => {\n  expect(tax(10.37)).toBe(2.07);\n});\n' };
  return { folders: [TestRepository.withBranch({ ...unchanged, ...files("base") }, files("head")).root] };
}
