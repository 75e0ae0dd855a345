/** A repository whose open pull requests each have a description, a discussion and a dozen checks. */
export function addBusyRepository(github, amount) {
  const test = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
  const repository = github.addRepository("acme/shop", { "add.test.js": test });
  const heads = [];
  for (let index = 0; index < amount; index++) {
    const files = { "add.test.js": index % 10 === 0 ? test.replace("it(", "it.skip(") : `${test}// ${index}\n` };
    // Past a hundred they share commits, which saves time and changes nothing that is measured.
    const commits = index < 100 ? { files } : { head: heads[index % 100] };
    const pull = repository.openPullRequest({
      ...{ body: "What changed, and why. ".repeat(50), mergeable: "MERGEABLE", ...commits },
      requested: index % 5 === 0 ? ["maintainer"] : [],
    });
    heads.push(pull.headRefOid);
    for (let made = 0; made < 5; made++) pull.comment(made % 2 ? "reviewer" : "contributor");
    for (let made = 0; made < 12 && index < 100; made++) pull.check(`test ${made}`);
  }
  return repository;
}
