// Gives Python the files of an archive. They stay in the browser's storage, and each is read when Python reads it.
//
// An archive is the length of its index in four bytes, the index, and the files. `build/site.py` writes it.

export const ROOT = "/python";
const IS_CODE = /\.(pyc|so)$/; // which Python reads once, and then holds in a form of its own
let lastCode;

const read = (blob, start, size) => new FileReaderSync().readAsArrayBuffer(blob.slice(start, start + size));

export function mount(FS, archive) {
  const length = new DataView(read(archive, 0, 4)).getUint32(0);
  const folders = new Map();
  let at = 4 + length;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(read(archive, 4, length)))) {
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
    const bytes = new Uint8Array(read(archive, start, size));
    if (!IS_CODE.test(node.name)) return set(bytes);
    if (!lastCode) setTimeout(() => (lastCode = undefined));
    lastCode = { node, bytes };
    return bytes;
  };
  node.usedBytes = size;
  Object.defineProperty(node, "contents", { get, set, configurable: true });
}
