// As fixture.c, for a WebAssembly build that imports nothing: node fixture.mjs presence.wasm NAME < NAME.snapshot
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [path, name] = process.argv.slice(2);
const { exports: library } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)));
const PAGE = 65536;
const start = library.memory.grow(3) * PAGE;
const [def, out, tick, vetoes, stored, saved] = [0, 64, 128, 256, PAGE, 2 * PAGE].map((offset) => start + offset);
// The library grows the memory, which ends any older view of it.
const view = () => new DataView(library.memory.buffer);
const bytes = (at, length) => Buffer.from(library.memory.buffer, at, length);
const call = (function_, ...values) => assert.equal(library[function_](...values), 0, function_);

const snapshot = readFileSync(0);
snapshot.copy(bytes(stored, PAGE));
[24, 4, name.includes("f64") ? 2 : 1].forEach((field, index) => view().setUint32(def + 4 * index, field, true));
view().setUint32(tick, 56, true);

call("presence_world_create", def, out);
const world = view().getUint32(out, true);
const hash = () => {
    call("presence_get_state_hash", world, out);
    return view().getBigUint64(out, true).toString(16).padStart(16, "0");
};
call("presence_restore", world, stored, BigInt(snapshot.length));
call("presence_save", world, saved, BigInt(PAGE), out);
assert.deepEqual(bytes(saved, Number(view().getBigUint64(out, true))), snapshot);
const before = hash();
for (let index = 0; index < 256; index++) view().setUint8(vetoes + index, Number(index % 3 === 2));
for (let frame = 0; frame < 2; frame++) {
    call("presence_senses_get_tick", world, tick);
    call("presence_senses_resolve", world, vetoes, view().getBigUint64(tick + 8, true));
    call("presence_tick", world, 0.1, tick);
}
console.log(name, before, hash());
library.presence_world_destroy(world);
