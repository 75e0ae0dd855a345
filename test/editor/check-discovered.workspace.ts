import { TestRepository } from "../support/repository";

const manifest = (fields) => JSON.stringify(fields);

/** A workspace with no configuration, whose `app` needs a test runner that is not installed. */
export default function () {
  const { root } = TestRepository.withBranch(
    {
      "package.json": manifest({ workspaces: ["packages/*"], scripts: { lint: "eslint --fix ." } }),
      "packages/core/package.json": manifest({ name: "core", scripts: { test: "exit 0" } }),
      "packages/app/package.json": manifest({ name: "app", scripts: { test: "runner" }, dependencies: { core: "*" } }),
    },
    { "packages/core/total.js": "" },
  );
  return { folders: [root] };
}
