import { TestRepository } from "../support/repository";

const test = (name, marker = "") => `import pytest\n\n\n${marker}def test_${name}():\n    assert ${name}(cart) == 10\n`;
const skipIf = (condition) => `@pytest.mark.skipif(${condition}, reason="no bank")\n`;
const workflow = (pythons) =>
  `on: pull_request\njobs:\n  test:\n    strategy:\n      matrix:\n        python: [${pythons}]\n    steps:\n      - run: pytest\n`;
const NAMES = ["deposit", "discount", "shipping", "tax", "total"];
const filesWith = (marker) => Object.fromEntries(NAMES.map((name) => [`test_${name}.py`, test(name, marker)]));

export default function () {
  const { root } = TestRepository.withBranch(
    { ...filesWith(""), "test_weight.py": test("weight"), ".github/workflows/test.yml": workflow("cp312") },
    {
      ...filesWith('@pytest.mark.skip(reason="no bank")\n'),
      "test_weight.py": test("weight", skipIf("IS_PYPY")),
      ".github/workflows/test.yml": workflow("cp312, pypy"),
    },
  );
  return { folders: [root] };
}
