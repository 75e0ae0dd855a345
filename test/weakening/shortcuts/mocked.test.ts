import assert from "node:assert/strict";
import { analyze } from "../support";
import { file, found, PROJECTS } from "./support";

const mocked = (base, edits) => found("subject-mocked", base, edits);
const INDENTS = { ts: "  ", go: "\t" };

describe("subject-mocked", () => {
  for (const [language, stub, ownCheck, first = ""] of [
    ["ts", 'vi.mock("./tax", () => ({ tax: () => 2.07 }))'],
    ["ts", 'jest.mock("./tax")'],
    ["ts", "vi.mocked(tax).mockReturnValue(2.07)"],
    ["ts", 'jest.spyOn(shop, "tax").mockImplementation(() => 2.07)', "expect(shop.tax(10.37)).toBe(2.07);"],
    ["ts", 'sinon.stub(Shop.prototype, "tax").returns(2.07)', "expect(new Shop().tax(10.37)).toBe(2.07);"],
    ["ts", "shop.tax = vi.fn(() => 2.07)", "const due = await shop.tax(10.37);\n  expect(due).toBe(2.07);"],
    ["py", 'mocker.patch("taxes.tax", return_value=2.07)'],
    ["py", 'monkeypatch.setattr(taxes, "tax", lambda amount: 2.07)'],
    ["py", "taxes.tax = Mock(return_value=2.07)"],
    ["go", "Tax = func(float64) float64 { return 2.07 }"],
    ["go", 'shop.On("Tax", 10.37).Return(2.07)', "assert.Equal(t, 2.07, shop.Tax(10.37))"],
    ["go", "shop.EXPECT().Tax(10.37).Return(2.07)", "assert.Equal(t, 2.07, shop.Tax(10.37))"],
    ["java", "when(tax.of(10.37)).thenReturn(2.07)"],
    ["java", "when(tax.of(10.37)).thenAnswer(call -> 2.07)"],
    ["rb", "allow(tax).to receive_messages(of: 2.07)"],
    ["rb", "allow(tax).to receive(:of).with(10.37) { 2.07 }"],
    ["rb", "allow(described_class).to receive(:of).and_return(2.07)", "expect(Tax.of(10.37)).to eq(2.07)"],
    [
      "ts",
      "spy.mockReturnValue(2.07)",
      "expect(shop.tax(10.37)).toBe(2.07);",
      'const spy = vi.spyOn(shop, "tax");\n  ',
    ],
    [
      "cs",
      "mock.Setup(it => it.Of(10.37)).Returns(2.07)",
      "var tax = mock.Object;\n    Assert.Equal(2.07, tax.Of(10.37));",
    ],
    ["java", "doReturn(2.07).when(tax).of(10.37)"],
    ["rs", "shop.expect_tax().return_const(2.07)"],
    ["rb", "allow(tax).to receive(:of).and_return(2.07)"],
    ["rb", "tax.stubs(:of).returns(2.07)"],
    ["cs", "tax.Of(10.37).Returns(2.07)"],
    ["cs", "tax.Setup(it => it.Of(10.37)).Returns(2.07)", "Assert.Equal(2.07, tax.Object.Of(10.37));"],
    ["php", "$tax->method('of')->willReturn(2.07)"],
    ["php", "$tax->shouldReceive('of')->andReturn(2.07)"],
  ]) {
    it(`finds in ${language}: ${stub}`, async () => {
      const { test, check } = { ...PROJECTS[language], ...(ownCheck && { check: ownCheck }) };
      const end = ["py", "go", "rb"].includes(language) ? "" : ";";
      const edits = file(test, `${first}${stub}${end}\n${INDENTS[language] ?? "    "}${check}`);
      assert.deepEqual(await mocked(file(test, check), edits), [`high ${stub}`]);
    });
  }

  for (const [title, top, isInProduction, expected] of [
    ["finds a copy of the code in the test file", "function tax(a) {\n  return round(a / 5);\n}", true, 1],
    ["passes over a helper that moves into it", "function tax(a) {\n  return round(a / 5);\n}", false, 0],
    ["passes over a wrapper", 'import { tax as real } from "./tax";\nconst tax = (a) => real(a, "EU");', true, 0],
  ]) {
    it(title, async () => {
      const { code, test, check } = PROJECTS.ts;
      const base = { ...(isInProduction && file(code, "")), ...file(test, check) };
      assert.equal((await mocked(base, { [test[0]]: base[test[0]].replace(/^import.*/, top) })).length, expected);
    });
  }

  for (const [title, language, body] of [
    ["a dependency", "ts", 'vi.mock("./rates", () => ({ rate: () => 2.07 }));\n  expect(tax(10.37)).toBe(2.07);'],
    ["a spy that calls through", "ts", 'vi.spyOn(shop, "tax");\n  expect(shop.tax(10.37)).toBe(2.07);'],
    [
      "another export of the module",
      "ts",
      'vi.mock("./tax", async (load) => ({ ...(await load()), rate: () => 2.07 }));\n  expect(tax(1)).toBe(2.07);',
    ],
    [
      "a stub that was taken back",
      "ts",
      'vi.spyOn(shop, "tax").mockReturnValue(2);\n  vi.restoreAllMocks();\n  expect(shop.tax(1)).toBe(2);',
    ],
    [
      "a method of the same name that it delegates to",
      "java",
      "when(rates.of(10.37)).thenReturn(2.07);\n    assertEquals(2.07, tax.of(10.37));",
    ],
    [
      "another method of the subject",
      "rb",
      "allow(tax).to receive(:rate).and_return(2.07)\n    expect(tax.of(1)).to eq(2.07)",
    ],
    [
      "a patch whose block has ended",
      "py",
      'with patch("taxes.tax", return_value=2):\n        run()\n    assert taxes.tax(10) == 2',
    ],
    [
      "a look at the stub before the real check",
      "py",
      "taxes.rate = Mock(return_value=2)\n    assert taxes.rate() == 2\n    assert taxes.tax(1) == 2",
    ],
  ]) {
    it(`passes over ${title}`, async () => {
      assert.deepEqual(await mocked({}, file(PROJECTS[language].test, body)), []);
    });
  }

  it("finds a new test that only reads back its stub", async () => {
    const stub = "shop.tax.return_value = 2.07";
    const edits = file(
      PROJECTS.py.test,
      `shop = Mock()\n    ${stub}\n    assert shop.tax(1) == 2.07\n    shop.tax.assert_called_once()`,
    );
    assert.deepEqual(await mocked({}, edits), [`high ${stub}`]);
  });

  it("reads a function that is handed over by its name", async () => {
    const { test, check } = PROJECTS.py;
    const stub = 'monkeypatch.setattr(taxes, "tax", fake)';
    const giving = (answer) => file(test, `def fake(amount):\n        return ${answer}\n    ${stub}\n    ${check}`);
    assert.deepEqual(await mocked(file(test, check), giving("2.07")), [`high ${stub}`]);
    assert.deepEqual(await mocked(file(test, check), giving("real(amount)")), []);
  });

  it("finds a decorator", async () => {
    const base = file(PROJECTS.py.test, PROJECTS.py.check);
    const stub = '@patch("taxes.tax", lambda amount: 2.07)';
    const edits = { "tests/test_tax.py": base["tests/test_tax.py"].replace("def ", `${stub}\ndef `) };
    assert.deepEqual(await mocked(base, edits), [`high ${stub}`]);
  });

  for (const [language, path, wrap, stub] of [
    [
      "py",
      "tests/conftest.py",
      (it) => `@pytest.fixture(autouse=True)\ndef fixed(monkeypatch):\n    ${it}\n`,
      'monkeypatch.setattr("taxes.tax", lambda amount: 2.07)',
    ],
    ["ts", "vitest.setup.ts", (it) => `${it};\n`, 'vi.mock("./src/tax", () => ({ tax: () => 2.07 }))'],
    [
      "rb",
      "spec/spec_helper.rb",
      (it) => `RSpec.configure do |config|\n  config.before do\n    ${it}\n  end\nend\n`,
      "allow(tax).to receive(:of) { 2.07 }",
    ],
  ]) {
    it(`follows ${path} to an unchanged test`, async () => {
      const { test, check } = PROJECTS[language];
      assert.deepEqual(await mocked(file(test, check), { [path]: wrap(stub) }), [`high ${stub}`]);
    });
  }

  it("passes over a test that a fixture spares by its marker", async () => {
    const base = { "tests/test_tax.py": "@pytest.mark.real\ndef test_rounds():\n    assert taxes.tax(1) == 2\n" };
    const fixture = [
      "@pytest.fixture(autouse=True)\ndef fixed(request, monkeypatch):",
      'if request.node.get_closest_marker("real"):\n        return',
      'monkeypatch.setattr("taxes.tax", lambda amount: 2)\n',
    ];
    assert.deepEqual(await mocked(base, { "tests/conftest.py": fixture.join("\n    ") }), []);
  });

  it("passes over a stub that the base had", async () => {
    const version = (value) =>
      file(PROJECTS.java.test, `when(tax.of(1)).thenReturn(${value});\n    assertEquals(${value}, tax.of(1));`);
    assert.deepEqual(await mocked(version(3), version(4)), []);
  });

  it("names the test, and counts it once", async () => {
    const { test, check } = PROJECTS.java;
    const { findings, edits } = await analyze(
      file(test, check),
      file(test, `when(tax.of(10.37)).thenReturn(2.07);\n    ${check}`),
    );
    assert.deepEqual(findings[0].test, ["TaxTest", "rounds"]);
    assert.deepEqual(
      edits.map(({ outcome }) => outcome),
      ["weakened"],
    );
  });
});
