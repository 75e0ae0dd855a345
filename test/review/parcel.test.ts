import assert from "node:assert/strict";
import { pack, Parcels } from "../../src/editor/engine/parcel";

const fileOf = (characters, index) => ({
  path: `${index}.ts`,
  status: "added",
  before: { kind: "absent" },
  after: { kind: "text", text: "x".repeat(characters) },
});

describe("a change on its way to the worker", () => {
  const large = { head: "abc", files: [1_500_000, 1_500_000, 0, 3_000_000, 10].map(fileOf) };

  async function packed(change) {
    const slices = [];
    return { slices, parcel: await pack(change, async (slice) => slices.push(slice)) };
  }

  it("arrives whole, also when its slices are mixed with another's", async () => {
    const changes = [large, { head: "def", files: large.files.toReversed() }, { head: "empty", files: [] }];
    const sent = await Promise.all(changes.map(packed));
    assert.equal(sent[0].slices.length, 3);
    const parcels = new Parcels();
    for (const turn of [0, 1, 2]) for (const { slices } of sent) if (slices[turn]) parcels.receive(slices[turn]);
    assert.deepEqual(
      sent.map(({ parcel }) => parcels.unpack(parcel)),
      changes,
    );
  });

  it("is refused if a slice was lost", async () => {
    const { slices, parcel } = await packed(large);
    const parcels = new Parcels();
    for (const slice of slices.slice(1)) parcels.receive(slice);
    assert.throws(() => parcels.unpack(parcel), /restarted/);
  });
});
