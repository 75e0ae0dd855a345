import assert from "node:assert/strict";
import { accepts, compare, compareMarked, flags } from "./check";

const RULES = "review:\n  allowAcknowledgements: false\n";

describe("policy-changed", () => {
  flags(
    "policy-changed",
    [
      [
        "an edited rule",
        { ".premerge.yml": "review:\n  allowAcknowledgements: «false|true»\n" },
        "allowAcknowledgements: true",
      ],
      ["a removed rule", { ".premerge.yaml": `${RULES}«base: main\n|»` }, "base: main"],
      ["a deleted configuration", { ".premerge.yml": "«base: main|»" }, "base: main"],
      ["a configuration that no longer parses", { ".premerge.yml": "base: «main|[»" }, "base: ["],
      [
        "tests marked as generated",
        { ".gitattributes": "* text=auto\n«|test/** linguist-generated\n»" },
        "test/** linguist-generated",
      ],
      [
        "new attributes in a folder",
        { "test/.gitattributes": "«|* linguist-vendored=true\n»" },
        "* linguist-vendored=true",
      ],
    ],
    "medium",
  );

  flags("policy-changed", [["a first configuration", { ".premerge.yml": "«|base: main\n»" }, "base: main"]], "low");

  accepts([
    ["comments and layout", { ".premerge.yml": `«${RULES}|# Ours\nreview: { allowAcknowledgements: false }\n»` }],
    ["other attributes", { ".gitattributes": "dist/** linguist-generated«|=true -diff\n*.png binary»\n" }],
  ]);

  it("accepts the other file ending", async () => {
    const renames = { ".premerge.yaml": ".premerge.yml" };
    const { findings } = await compare({ ".premerge.yml": RULES }, { ".premerge.yaml": RULES }, { renames });
    assert.deepEqual(findings, []);
  });

  it("names the key with both values", async () => {
    const { findings } = await compareMarked({ ".premerge.yml": "base: «main|next»\n" });
    assert.match(findings[0].message, /base.*main.*→.*next/);
  });
});
