import assert from "node:assert/strict";
import { connect } from "../../src/github/connection";
import { GitHubReader } from "../../src/github/reader";
import { GitHubWriter } from "../../src/github/writer";
import { connectionTo, FAULTS, readerOf, useStandIn } from "../support/github";

const TITLE = `query Title($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { pullRequest(number: 1) { title isInMergeQueue mergeQueue { id } } } }`;
const COMMENTS = "/repos/{owner}/{repo}/issues/1/comments";
const READS = { GraphQL: (reader) => reader.query(TITLE), REST: (reader) => reader.list(COMMENTS) };

describe("the GitHub connection", () => {
  const standIn = useStandIn({ resolvers: { PullRequest: { mergeQueue: () => null } } });
  let github, repository, pull;
  beforeEach(() => {
    ({ github } = standIn);
    repository = github.addRepository("acme/shop", { "README.md": "Shop\n" });
    pull = repository.openPullRequest({ title: "Add a cart" });
  });

  for (const [api, read] of Object.entries(READS)) {
    for (const [fault, code, message] of [
      ["expiredToken", "bad-token", /rejected the token from your editor's GitHub session.*Sign in again/],
      ["saml", "sso-required", /single sign-on.*https:\/\/github\.com\/orgs\/acme\/sso/],
      ["denied", "denied", /Resource not accessible.*contents=read/],
      ["rateLimit", "rate-limited", /rate limit.*Retry after \d\d:\d\d/],
    ]) {
      it(`explains ${fault} from ${api} without retrying`, async () => {
        github.fail({ with: FAULTS[fault] });
        await assert.rejects(read(await readerOf(repository)), { code, message });
        assert.equal(github.requests.length, 1);
      });
    }

    it(`retries a ${api} read after a dropped connection and an answer cut short`, async () => {
      github.fail({ with: FAULTS.dropped });
      github.fail({ with: FAULTS.cutShort });
      await read(await readerOf(repository));
      assert.deepEqual(
        github.requests.map(({ status }) => status),
        ["dropped", "dropped", 200],
      );
    });

    it(`sends no more ${api} requests until a rate limit ends`, async () => {
      const reader = await readerOf(repository);
      github.quota.core.remaining = github.quota.graphql.remaining = 0;
      await assert.rejects(read(reader), { code: "rate-limited" });
      await assert.rejects(read(reader), { code: "rate-limited" });
      assert.equal(github.requests.length, 1);
    });

    it(`says that ${api} cannot see an unknown repository`, async () => {
      const reader = await readerOf({ github, nameWithOwner: "acme/secret" });
      await assert.rejects(read(reader), { code: "not-found", message: /acme\/secret was not found on github.com/ });
    });
  }

  it("gives up after three tries", async () => {
    github.fail({ times: Infinity });
    await assert.rejects(READS.REST(await readerOf(repository)), { code: "github-unavailable" });
    assert.equal(github.requests.length, 3);
  });

  it("waits out a short secondary limit, and reports a long one", async () => {
    const reader = await readerOf(repository);
    github.fail({ with: FAULTS.secondaryLimit(0) });
    assert.deepEqual(await READS.REST(reader), []);
    github.fail({ with: FAULTS.secondaryLimit(60) });
    await assert.rejects(READS.REST(reader), { code: "rate-limited" });
  });

  it("accepts the other spelling of a GraphQL rate limit", async () => {
    github.fail({ with: { body: { errors: [{ type: "RATE_LIMIT", message: "Limit exceeded" }] } } });
    await assert.rejects(READS.GraphQL(await readerOf(repository)), { code: "rate-limited" });
  });

  it("hands over partial data with its errors", async () => {
    github.deniedFields.add("PullRequest.mergeQueue");
    const { data, errors } = await READS.GraphQL(await readerOf(repository));
    assert.equal(data.repository.pullRequest.title, "Add a cart");
    assert.deepEqual(errors[0].path, ["repository", "pullRequest", "mergeQueue"]);
  });

  it("drops optional fields that an older server lacks, and remembers to", async () => {
    github.missingFields.add("PullRequest.isInMergeQueue").add("PullRequest.mergeQueue");
    const reader = await readerOf(repository);
    const read = () => reader.query(TITLE, {}, { optionalFields: ["isInMergeQueue", "mergeQueue"] });
    assert.deepEqual((await read()).data.repository.pullRequest, { title: "Add a cart" });
    await read();
    assert.equal(github.requests.length, 3);
    await assert.rejects(reader.query(TITLE), { message: /lacks the GraphQL field isInMergeQueue/ });
  });

  it("uses Enterprise Server's paths", async () => {
    const settings = { ...github.settings, apiUrl: `${github.url}/api/v3/` };
    const reader = new GitHubReader(await connect({ host: "github.com", owner: "acme", name: "shop" }, settings));
    for (const read of Object.values(READS)) await read(reader);
    const paths = github.requests.map(({ url }) => url.pathname);
    assert.deepEqual(paths, ["/api/graphql", "/api/v3/repos/acme/shop/issues/1/comments"]);
  });

  it("keeps the token out of an error that echoes it", async () => {
    github.fail({ with: ({ token }) => ({ status: 400, body: { message: `Bad header ${token}` } }) });
    await assert.rejects(READS.REST(await readerOf(repository)), { message: /Bad header \[token\]/ });
    github.fail({ with: ({ token }) => ({ body: { errors: [{ type: "FORBIDDEN", message: `Not for ${token}` }] } }) });
    await assert.rejects(READS.GraphQL(await readerOf(repository)), { message: /Not for \[token\]/ });
  });

  it("stops when cancelled", async () => {
    const stop = new AbortController();
    github.beforeRequest = () => stop.abort();
    await assert.rejects(READS.REST((await readerOf(repository)).with(stop.signal)), { code: "cancelled" });
  });

  it("cannot write through a reader", async () => {
    const reader = await readerOf(repository);
    await assert.rejects(reader.query('mutation { closePullRequest(input: {pullRequestId: "1"}) { __typename } }'));
    await reader.get(COMMENTS, { method: "POST" });
    assert.deepEqual(github.writes, []);
  });

  describe("the writer", () => {
    const writerOf = async () => new GitHubWriter(await connectionTo(repository));

    it("finds its own marker on the 300th comment, and not a forged one", async () => {
      for (let made = 0; made < 299; made++) pull.comment("contributor", "premerge-marker");
      const writer = await writerOf();
      assert.equal(await writer.findComment(1, "premerge-marker"), undefined);
      const { id } = await writer.postComment(1, "premerge-marker");
      await writer.updateComment(id, "premerge-marker again");
      assert.equal((await writer.findComment(1, "premerge-marker")).body, "premerge-marker again");
    });

    it("never repeats a write whose answer was lost", async () => {
      github.fail({ with: FAULTS.dropped, applied: true });
      await assert.rejects((await writerOf()).postComment(1, "Once"), { transient: true });
      assert.equal(pull.comments.length, 1);
    });

    it("follows a renamed repository", async () => {
      const writer = await writerOf();
      repository.rename("acme/store");
      await writer.postComment(1, "Moved");
      assert.equal((await writer.ownComments(1))[0].body, "Moved");
    });

    it("sets a commit status, shortening its description", async () => {
      const status = { state: "success", context: "premerge", description: "x".repeat(200) };
      await (await writerOf()).setCommitStatus(pull.headRefOid, status);
      const [{ state, description }] = repository.checks.get(pull.headRefOid);
      assert.deepEqual([state, description.length], ["SUCCESS", 140]);
    });

    it("says why GitHub refused a comment", async () => {
      await assert.rejects((await writerOf()).postComment(1, "x".repeat(70_000)), { message: /Body is too long/ });
    });
  });
});
