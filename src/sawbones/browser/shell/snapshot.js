// Python's memory as it is after its imports. Starting from that saves most of the wait.
//
// Pyodide calls its snapshots experimental. One is made in the browser that uses it, and is dropped if it fails.

import { SITE } from "./downloads.js";

const ROOM_TO_SPARE = 500e6; // bytes
const PIECE = 4 << 20;
const open = () => caches.open(`sawbones snapshot ${SITE}`);
const madeFor = (version) => `${version.id} ${navigator.userAgent}`;

// Pyodide is given the head alone. With the memory too, it would hold all of that twice over.
export async function keptSnapshot(version) {
  const found = await (await open()).match(SITE);
  if (found?.headers.get("made-for") !== madeFor(version)) return undefined;
  const whole = await found.blob();
  const [, memoryStart] = new Uint32Array(await whole.slice(0, 8).arrayBuffer());
  return { head: await whole.slice(0, memoryStart).arrayBuffer(), memory: whole.slice(memoryStart) };
}

// Leaves out the stack, which holds nothing, and costs nothing until it is written.
export async function restore(module, { memory }) {
  module._emscripten_resize_heap(memory.size);
  for (const [start, end] of [[0, module._emscripten_stack_get_end()], [module._emscripten_stack_get_base(), memory.size]]) {
    for (let at = start; at < end; at += PIECE) {
      const piece = await memory.slice(at, Math.min(end, at + PIECE)).arrayBuffer();
      module.HEAP8.set(new Int8Array(piece), at);
    }
  }
}

export async function keepSnapshot(version, bytes) {
  await (await open()).put(SITE, new Response(bytes, { headers: { "made-for": madeFor(version) } }));
}

export const dropSnapshot = async () => (await open()).delete(SITE);

export async function makeSnapshot(version) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < ROOM_TO_SPARE) return;
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.onerror = (error) => error.preventDefault();
  worker.postMessage(version);
}
