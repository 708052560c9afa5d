// Gives Python the files of an archive. Where they can, they stay in the browser's storage until Python reads them.
//
// An archive is the length of its index in four bytes, the index, and the files. `build/site.py` writes it.

export const ROOT = "/python";
const IS_CODE = /\.(pyc|so)$/; // which Python reads once, and then holds in a form of its own
let lastCode;

// WebKit runs other scripts during a read that blocks, which would call Python in the middle of a call. Only Chromium,
// which alone has this property, is relied on not to.
export const CAN_BLOCK = "userAgentData" in navigator;

// An archive, once open, is a function that gives some of its bytes.
export const inMemory = (bytes) => (start, size) => bytes.subarray(start, start + size);

export async function openArchive(blob) {
  if (!CAN_BLOCK) return inMemory(new Uint8Array(await blob.arrayBuffer()));
  return (start, size) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, start + size)));
}

export function mount(FS, archive) {
  const length = new DataView(archive(0, 4).slice().buffer).getUint32(0);
  const folders = new Map();
  let at = 4 + length;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive(4, length)))) {
    const [, folder, name] = `${ROOT}/${path}`.match(/(.*)\/(.*)/);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const node = FS.filesystems.MEMFS.createNode(folders.get(folder), name, 0o100666, 0);
    readLater(node, archive, at, size);
    at += size;
  }
}

function readLater(node, archive, start, size) {
  const set = (value) => Object.defineProperty(node, "contents", { value, writable: true }).contents;
  const get = () => {
    if (lastCode?.node === node) return lastCode.bytes;
    const bytes = archive(start, size);
    if (!IS_CODE.test(node.name)) return set(bytes);
    if (!lastCode) setTimeout(() => (lastCode = undefined));
    lastCode = { node, bytes };
    return bytes;
  };
  node.usedBytes = size;
  Object.defineProperty(node, "contents", { get, set, configurable: true });
}
