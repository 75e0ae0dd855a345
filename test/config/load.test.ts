import assert from "node:assert/strict";
import { loadConfig } from "../../src/config/load";
import { configJsonSchema } from "../../src/config/schema";

const load = (text) => loadConfig(new Map([[".premerge.yml", text]]));

describe("the configuration file", () => {
  it("may be absent, empty, or have sections that are commented out", async () => {
    assert.deepEqual(await loadConfig(new Map()), {});
    assert.deepEqual(await load("# nothing yet\n"), {});
    assert.equal((await load("review:\n  # files: {}\n")).review, undefined);
  });

  it("reads the same with a BOM and CRLF, and fills in defaults", async () => {
    const text = "review:\n  thresholds:\n    changedLines: 9\n";
    const config = await load(text);
    assert.deepEqual([config.review.thresholds.changedLines, config.review.thresholds.reviewableFiles], [9, 12]);
    assert.deepEqual(await load(`\ufeff${text.replaceAll("\n", "\r\n")}`), config);
    assert.deepEqual(await load(`# Old Mac line ends\n${text}`.replaceAll("\n", "\r")), config);
  });

  const mistakes = {
    "an unknown key": [
      "base: main\nreview:\n  treshold: 1\n",
      /line 3: review\.treshold .*thresholds, disabledSignals, files/,
    ],
    "a wrong type": ["review:\n  files:\n    test:\n      - a\n      - 3\n", /line 5: review\.files\.test\[1\] .*text/],
    "a number out of range": ["review:\n  thresholds: { changedLines: 0 }\n", /line 2: .*changedLines .*at least 1/],
    "a repeated key": ["base: a\nbase: b\n", /line 2: .*unique/],
    "a tab": ["review:\n\tfiles: {}\n", /line 2: Tabs/],
    "a list at the top": ["- base\n", /line 1: the file .*mapping/],
    "an unquoted glob": ["review:\n  files:\n    test:\n      - *.spec.js\n", /line 4: .*quotes/],
    "too much text": [`# ${"x".repeat(600_000)}`, /over 500 KB/],
  };
  for (const [name, [text, message]] of Object.entries(mistakes)) {
    it(`names the line and the fix for ${name}`, () => assert.rejects(load(text), { code: "bad-config", message }));
  }

  it("refuses two files", async () => {
    const both = new Map([".premerge.yml", ".premerge.yaml"].map((path) => [path, ""]));
    await assert.rejects(loadConfig(both), /Keep one/);
  });

  it("has a JSON Schema that describes each section and allows no other", () => {
    const schema = configJsonSchema();
    assert.equal(schema.additionalProperties, false);
    assert.equal(schema.properties.review.properties.thresholds.properties.changedLines.default, 500);
    assert.deepEqual(
      Object.keys(schema.properties).filter((key) => !schema.properties[key].description),
      [],
    );
  });
});
