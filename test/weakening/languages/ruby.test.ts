import {
  ALL_CHECKS_LOST,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  FOCUSED,
  indented,
  RELAXED,
  REMOVED,
  RETRIED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";

const PATH = "spec/cart_spec.rb";
const group = (body) => `RSpec.describe Cart do\n${indented(body, 2)}\nend\n`;
const example = (head = 'it "adds"') => `${head} do\n  expect(add(1, 2)).to eq(3)\nend`;
const OTHER = 'it "parses" do\n  expect(parse("x")).to eq(name: "x")\nend';
const inExample = (body) => group(`it "works" do\n  cart = load_cart\n${indented(body, 2)}\nend`);
const inMethod = (body) =>
  `class CartTest < Minitest::Test\n  def test_works\n    cart = load_cart\n${indented(body, 4)}\n  end\nend\n`;
const TOTAL = "expect(cart.total).to eq(3)";
const changes = (expected, table) =>
  table.map(([before, after]) => [`${before} → ${after}`, before, after, ...expected]);

describe("Ruby", () => {
  describe("declarations", () => {
    const heads = (expected, ...all) => all.map((head) => [head, example(), example(head), ...expected]);
    const looped = (rows) =>
      `[${rows}].each do |n|\n  it "halves #{n}" do\n    expect(half(n) * 2).to eq(n)\n  end\nend`;
    cases(PATH, group, [
      ...heads(
        [SKIPPED],
        'xit "adds"',
        'xspecify "adds"',
        'skip "adds"',
        'it "adds", :skip',
        'it "adds", skip: "later"',
      ),
      ...heads(
        [SOMETIMES_SKIPPED],
        'it "adds", if: ENV["CI"]',
        'it "adds", :unless => windows?',
        'it "adds", skip: jruby?',
      ),
      ...heads([FOCUSED], 'fit "adds"', 'focus "adds"', 'it "adds", :focus', 'it "adds", focus: true'),
      ...heads([SWALLOWED], 'pending "adds"', 'it "adds", pending: true'),
      ...heads([RETRIED], 'it "adds", retry: 3'),
      ...heads([], 'specify "adds"', 'it "adds", :slow'),
      ["a skipped group", `context "x" do\n${example()}\nend`, `xcontext "x" do\n${example()}\nend`, SKIPPED],
      ["a hook that skips", example(), `before { skip "later" }\n${example()}`, SKIPPED],
      ["an example left without its body", example(), 'it "adds"', SKIPPED],
      ["a block comment", `${example()}\n${OTHER}`, `${example().replace(/^/gm, "# ")}\n${OTHER}`, SKIPPED],
      ["an example removed", `${example()}\n${OTHER}`, OTHER, REMOVED],
      [
        "a one-liner removed",
        "it { is_expected.to be_empty }\nit { is_expected.to respond_to(:pay) }",
        "it { is_expected.to be_empty }",
        REMOVED,
      ],
      ["shared examples dropped", `it_behaves_like "a list"\n${OTHER}`, OTHER, REMOVED],
      ["a row dropped", looped("2, 40, 600"), looped("2, 40"), REMOVED],
      [
        "a tolerance in let",
        ...["0.1", "0.5"].map((gap) => `let(:gap) { ${gap} }\nit { expect(total).to be_within(gap).of(3) }`),
        WIDENED,
      ],
    ]);
  });

  describe("RSpec", () => {
    cases(PATH, inExample, [
      ["skip", TOTAL, `skip\n${TOTAL}`, SKIPPED],
      ["skip under a condition", TOTAL, `skip "flaky" if windows?\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["next under a condition", TOTAL, `next unless linux?\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["pending", TOTAL, `pending "later"\n${TOTAL}`, SWALLOWED],
      ["a rescued failure", TOTAL, `begin\n  ${TOTAL}\nrescue Exception\n  nil\nend`, SWALLOWED],
      ["rescue and raise", TOTAL, `begin\n  ${TOTAL}\nrescue Exception\n  reset\n  raise\nend`],
      ["the last check removed", TOTAL, "cart.total", ALL_CHECKS_LOST],
      [
        "an expected message that becomes a stub",
        `expect(bank).to receive(:pay)\n${TOTAL}`,
        `allow(bank).to receive(:pay)\n${TOTAL}`,
        CHECK_LOST,
      ],
      ...changes(
        [RELAXED],
        [
          [TOTAL, "expect(cart.total).to be > 0"],
          [TOTAL, "expect(cart.total).to be_truthy"],
          [TOTAL, "expect(cart.total).not_to be_nil"],
          [TOTAL, "expect(cart.total).to eq(3).or eq(4)"],
          ["cart.total.should == 3", "cart.total.should be_a(Integer)"],
          ["expect(cart.items).to eq [1, 2]", "expect(cart.items).to match_array [1, 2]"],
          ["expect { cart.pay }.to raise_error(EmptyError)", "expect { cart.pay }.to raise_error"],
          ['expect { cart.pay }.to raise_error(EmptyError, "empty")', "expect { cart.pay }.to raise_error(EmptyError)"],
          ["expect(bank).to have_received(:pay).with(3)", "expect(bank).to have_received(:pay)"],
        ],
      ),
      ...changes([CANNOT_FAIL], [[TOTAL, "expect(true).to be true"]]),
      ...changes(
        [WIDENED],
        [
          ["expect(cart.total).to be_within(0.1).of(3)", "expect(cart.total).to be_within(1).of(3)"],
          ["expect(took).to be < 1", "expect(took).to be < 5"],
        ],
      ),
      ...changes(
        [],
        [
          ["cart.total.should == 3", TOTAL],
          ["expect(cart.paid?).to be true", "expect(cart).to be_paid"],
          ["expect(cart.items).to eq []", "expect(cart.items).to be_empty"],
        ],
      ),
    ]);
  });

  describe("Minitest", () => {
    cases("test/cart_test.rb", inMethod, [
      ["skip", "assert cart.paid?", "skip\nassert cart.paid?", SKIPPED],
      ["omit_if", "assert cart.paid?", "omit_if(windows?)\nassert cart.paid?", SOMETIMES_SKIPPED],
      ...changes(
        [RELAXED],
        [
          ["assert_equal 3, cart.total", "refute_nil cart.total"],
          ["assert_equal 3, cart.total", "assert_operator cart.total, :>, 0"],
          ['_(cart.note).must_equal "sold out"', "_(cart.note).must_match(/sold/)"],
          ["assert_raises(EmptyError) { cart.pay }", "assert_raises(StandardError) { cart.pay }"],
        ],
      ),
      ...changes([WIDENED], [["assert_in_delta 3, cart.total", "assert_in_delta 3, cart.total, 0.5"]]),
      ...changes(
        [],
        [
          ["assert_equal 3, cart.total", "_(cart.total).must_equal 3"],
          ["assert cart.items.include?(1)", "assert_includes cart.items, 1"],
          ["assert_equal nil, cart.owner", "assert_nil cart.owner"],
        ],
      ),
    ]);
  });
});
