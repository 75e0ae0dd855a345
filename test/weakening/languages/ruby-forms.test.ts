import { indented, NEW_EXPECTATION, NOT_JUDGED, RELAXED, SOMETIMES_SKIPPED, SWALLOWED } from "../support";
import { edits } from "./forms";

describe("Further forms of Ruby", () => {
  const inMethod = (body) => `class CartTest < Minitest::Test\n  def test_works\n${indented(body, 4)}\n  end\nend\n`;
  const PAID = "assert_equal 3, total";
  edits("test/cart_test.rb", inMethod, [
    [PAID, `begin\n  ${PAID}\nrescue EOFError\n  nil\nend`],
    [PAID, `begin\n  ${PAID}\nrescue Minitest::Assertion\n  nil\nend`, SWALLOWED],
    ["assert total > 3", 'if total > 3\n  assert true\nelse\n  assert false, "small"\nend'],
  ]);

  const block = (head, body = "expect(cart.total).to eq(3)") => `${head} do\n${indented(body, 2)}\nend`;
  const fields = (age) => block('it "ages"', `expect(cart).to have_attributes(age: ${age})`);
  const LET = "let(:size) { 2 }";
  edits("spec/cart_spec.rb", (body) => `${block("describe Cart", body)}\n`, [
    [block('it "adds", skip_on_java: true'), block('it "adds", :skip_on_java')],
    [block('it "adds"'), block('it "adds", skip_on_java: true'), SOMETIMES_SKIPPED],
    [fields("be_present"), fields("be_a(Duration)"), NEW_EXPECTATION],
    [fields("3"), fields("be_present"), RELAXED],
    [block('it "adds"'), block('define_method(:"test_#{size}_adds")')],
    [block('include_context "a shop"', LET), `${LET}\ninclude_context "a shop"`],
    [block('get "/a cart"', "render(cart)"), "", NOT_JUDGED],
  ]);
});
