import { ownLines } from "../text/prose";

const NUMBERS = String.raw`:? +((?:(?:PR +)?#\d+\b(?:,? +(?:and +)?)?)+)`;
const UNDENIED = String.raw`\b(?<!(?:\bnot|n't|\bnever) +)`;
const SUPERSEDES = new RegExp(`${UNDENIED}(?:super[sc]edes|replaces)${NUMBERS}`, "gi");
const SUPERSEDED_BY = new RegExp(`${UNDENIED}(?:super[sc]eded|replaced) +by${NUMBERS}`, "gi");

/** The pull requests that a description claims to replace, and those that it gives way to. */
export function supersessionIn(body: string): { supersedes: number[]; supersededBy: number[] } {
  const prose = ownLines(body).join("\n");
  const numbersAfter = (phrase: RegExp) =>
    [...prose.matchAll(phrase)].flatMap(([, list]) => list?.match(/\d+/g) ?? []).map(Number);
  return { supersedes: numbersAfter(SUPERSEDES), supersededBy: numbersAfter(SUPERSEDED_BY) };
}
