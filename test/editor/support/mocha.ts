import Mocha from "mocha";
import { describeError, print } from "./driver";
import { screenshot } from "./page";
import { dismissPrompts } from "./workbench";

const indent = (text) => text.replaceAll(/^/gm, "      ");

function Reporter(runner) {
  runner.on("pass", (test) => print(`  ✔ ${test.fullTitle()} (${test.duration} ms)`));
  runner.on("fail", (test, error) => print(`  ✖ ${test.fullTitle()}\n${indent(describeError(error))}`));
}

function turnRound({ tests, suites }) {
  tests.reverse();
  suites.reverse().forEach(turnRound);
}

/** Runs the tests that `load` defines, and keeps a picture of the window after each failure. */
export async function runMocha(load, { name, grep, reverse }) {
  const mocha = new Mocha({ reporter: Reporter, timeout: 120_000, grep, forbidOnly: true, forbidPending: true });
  let pictures = 0;
  mocha.suite.afterEach(dismissPrompts);
  mocha.suite.emit("pre-require", globalThis, name, mocha);
  load();
  if (reverse) turnRound(mocha.suite);
  // An afterEach hook would come too late: the suite's own hooks have tidied the window by then.
  mocha.suite.eachTest((test) => {
    const body = test.fn;
    test.fn = async function () {
      try {
        await body.call(this);
      } catch (error) {
        print(indent(`The window: ${await screenshot(`${name}-failure-${++pictures}`)}`));
        throw error;
      }
    };
  });
  const { passes, failures } = await new Promise((done) => {
    const runner = mocha.run(() => done(runner.stats));
  });
  return { passed: passes, failed: failures };
}
