// A worker for slow work: exact odds, simulations and charts.

import { fileOf, FOR_THE_TABLE, freeMemory, importsAreDone, quickestPython } from "./python.js";

const STACK = 1 << 20;
const STATIC_DATA = 1 << 16;
const fail = (error) => postMessage(["failed", error.message.trim().split("\n").pop()]);

// The compiled simulator works in Python's own memory, on a record that NumPy made.
async function simulator(pyodide, version) {
  const { memory, _malloc: allocate } = pyodide._module;
  const address = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
  const room = (allocate(STATIC_DATA + STACK + 64) + 63) & ~63;
  const env = { memory, __memory_base: address(room), __table_base: address(0), __stack_pointer: address(room + STATIC_DATA + STACK, true) };
  const code = await (await fileOf(version, "simulator", "simulator.wasm")).arrayBuffer();
  const { exports } = (await WebAssembly.instantiate(code, { env })).instance;
  exports.__wasm_apply_data_relocs?.();
  // Numba's functions take a place for their result, and one for an exception.
  const spare = allocate(16);
  return (record, seed, first, end) => {
    if (exports.play(spare, spare + 8, record, BigInt(seed), BigInt(first), BigInt(end)) > 0) throw new Error("The simulator failed.");
  };
}

async function start(version) {
  const { pyodide } = await quickestPython(version, [...FOR_THE_TABLE, "rest", "numpy"]);
  const layout = await (await fileOf(version, "simulator", "simulator.layout")).text();
  let reports = 0;
  const tell = (kind, data) => {
    postMessage([kind, data]);
    // A busy worker runs no timer. By its second report, a task has made its imports.
    reports = kind === "progress" ? reports + 1 : 0;
    if (reports === 2) freeMemory();
  };
  const work = pyodide.pyimport("sawbones.browser.lab").start(tell, await simulator(pyodide, version), layout);
  importsAreDone(pyodide);
  onmessage = ({ data }) => work(data);
  tell("ready");
}

onmessage = ({ data }) => start(data).catch(fail);
