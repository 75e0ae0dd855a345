import Mocha from "mocha";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Mocha's usual output, and the counts in a file. A run that crashes writes none. */
module.exports = class TallyReporter extends Mocha.reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const { file } = options.reporterOption;
    runner.once("end", () => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify({ passed: runner.stats.passes, failed: runner.stats.failures }));
    });
  }
};
