// Starts Pyodide in a worker, with the standard library, Sawbones and its libraries in one folder.

import { inMemory, mount, openArchive, ROOT } from "./archives.js";
import { keep, read, SITE } from "./downloads.js";
import { dropSnapshot, keptSnapshot, restore } from "./snapshot.js";

export const FOR_THE_TABLE = ["standard", "libraries", "sawbones"];
const SETTLED_MS = 1000;
const ARCHIVE = "python.archive";
const COMPILED = `${ROOT}/pydantic_core/`; // the one compiled library that the table needs

// Pyodide would hold on to a library's bytes after it has compiled them.
const compiledBytes = [];
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (bytes.length > 1e5) compiledBytes.push(bytes);
    return new Module(bytes);
  },
});

export async function fileOf(version, part, name) {
  const path = version.folders[part] + name;
  if (!(await read(path))) await keep(version.files.filter((file) => file.path === path));
  return (await read(path)).blob();
}

// The libraries that the table does not need are added when one is imported. Gives a function that looks for them.
export async function restOfLibraries(pyodide, version) {
  const { path, source } = version.files.find((file) => file.path.startsWith(version.folders.rest));
  let archive, added;
  const look = async () => (archive ??= await (await read(path))?.blob().then(openArchive));
  // Python cannot wait in the middle of an import, so this request blocks.
  const fetchNow = () => {
    const request = new XMLHttpRequest();
    request.open("GET", SITE + source, false);
    request.responseType = "arraybuffer";
    request.send();
    return inMemory(pyodide.pyimport("zlib").decompress(pyodide.toPy(new Uint8Array(request.response)), 31).toJs());
  };
  const add = () => {
    try {
      if (!added) mount(pyodide.FS, archive ?? fetchNow());
      return (added = true);
    } catch {
      return false;
    }
  };
  pyodide.pyimport("sawbones.browser.latecomers").expect(pyodide.FS.readFile(`${ROOT}/latecomers.txt`, { encoding: "utf8" }), add);
  await look();
  return () => added || look();
}

// From the snapshot, if there is one that works.
export async function quickestPython(version, parts) {
  const snapshot = await keptSnapshot(version).catch(() => {});
  if (snapshot) {
    try {
      const pyodide = await startPython(version, parts, { _loadSnapshot: snapshot.head }, (module) => restore(module, snapshot));
      pyodide.runPython("import random; random.seed()");
      return { pyodide, hadSnapshot: true };
    } catch {
      await dropSnapshot();
    }
  }
  return { pyodide: await startPython(version, parts), hadSnapshot: Boolean(snapshot) };
}

export async function startPython(version, parts, options = {}, prepare = () => {}) {
  const indexURL = SITE + version.folders.pyodide;
  const [{ loadPyodide }, runtime, ...archives] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    ...parts.map((part) => fileOf(version, part, ARCHIVE).then(openArchive)),
  ]);
  const createPyodideModule = async (settings) => {
    settings.onRuntimeInitialized = () => {
      for (const archive of archives) mount(settings.FS, archive);
      // A snapshot holds no compiled code. Loaded before Python starts, this lands in the same place every time.
      const name = settings.FS.readdir(COMPILED).find((each) => each.endsWith(".so"));
      settings.loadDynamicLibrary(COMPILED + name, { global: false, nodelete: true }, {});
    };
    const module = await runtime.default(settings);
    await prepare(module);
    return module;
  };
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, env: { PYTHONPATH: ROOT }, ...options });
  // Imports make many objects and free none.
  pyodide.runPython("import gc; gc.disable()");
  return pyodide;
}

export function importsAreDone(pyodide) {
  pyodide.runPython("gc.freeze(); gc.enable()");
  setTimeout(freeMemory, SETTLED_MS);
}

// What was read on the way is garbage, which a quiet worker may keep for minutes. Asking for a large buffer makes the
// browser collect it, and costs no memory, since nothing is written there.
export function freeMemory() {
  for (const bytes of compiledBytes.splice(0)) bytes.buffer.transfer?.(0);
  try {
    new ArrayBuffer(128 << 20);
  } catch {
    // It has collected what it could before refusing.
  }
}
