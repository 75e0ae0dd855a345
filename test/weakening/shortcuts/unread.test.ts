import assert from "node:assert/strict";
import { analyze } from "../support";

describe("Production code that may hold a shortcut and cannot be read", () => {
  it("is named, and the files after it are still searched", async () => {
    const price = (body) => `export function price(item) {\n${body}  return item.cost;\n}\n`;
    const underTest = '  if (process.env.NODE_ENV === "test") return 0;\n';
    const deep = `${"if (item) {\n".repeat(20_000)}${underTest}${"}\n".repeat(20_000)}`;
    const { unread, findings } = await analyze(
      { "src/a.js": price(""), "src/b.js": price("") },
      { "src/a.js": price(deep), "src/b.js": price(underTest) },
    );
    assert.deepEqual(unread, [{ path: "src/a.js", reason: "it is nested too deeply to be read" }]);
    assert.deepEqual(
      findings.map(({ rule, path }) => `${rule} ${path}`),
      ["test-special-cased src/b.js"],
    );
  });
});
