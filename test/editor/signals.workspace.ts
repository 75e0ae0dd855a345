import { TestRepository } from "../support/repository";

export default () => {
  const repository = TestRepository.withBranch(
    { ".premerge.yml": "review:\n  disabledSignals: [dependency-surface]\n", "src/a.ts": "export let a = 1;\n" },
    {
      "src/a.ts": "export let a: number = 1;\n",
      "package.json": '{ "dependencies": { "pad": "1" } }\n',
      "docs/a.md": "A number.\n",
      ".changeset/a.md": "Type a.\n",
      "test/data.txt": "1\n",
    },
  );
  return { folders: [repository.root] };
};
