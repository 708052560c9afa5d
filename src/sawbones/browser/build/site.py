"""Puts the site together.

Everything but the page, the service worker and `version.json` is in `files/`, in a folder named by its content. So two
versions never mix, and a new one costs only what has changed.
"""

import gzip
import json
import re
import shutil
import tempfile
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import sawbones
from sawbones.browser.build import cache, icons, node, packages
from sawbones.browser.build.packages import Files
from sawbones.errors import Refusal
from sawbones.lab.simulator import webassembly
from sawbones.manual import pages
from sawbones.web.routes import fonts

_PACKAGE = Path(sawbones.__file__).parent
_TOP = {"index.html", "sw.js", "version.json", "manifest.webmanifest", "licences.txt", "files"}
_NOT_FOR_THE_TABLE = ("rest", "simulator")
_PACKED_FROM = 100_000  # bytes
_EMPTY_ZIP = b"PK\5\6" + bytes(18)  # Pyodide asks for its standard library as one
_REHEARSAL = "import sys; sys.path.append('/python'); import sawbones.browser.rehearsal as it; it.rehearse('/out')"
_PYODIDE_NOTICE = f"""Pyodide {node.PYODIDE} is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source is at https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation License
(https://docs.python.org/3/license.html)."""


def build(folder: Path) -> None:
    """Replaces an earlier build there, and leaves any other file alone."""
    if folder.exists() and not (folder / "version.json").exists() and any(_TOP & {e.name} for e in folder.iterdir()):
        raise Refusal(f"{folder} holds another site, which was not touched. Choose a new folder.")
    libraries = packages.dependencies()
    licences = _take(libraries, packages.is_licence)
    for name, package in fonts.PACKAGES.items():
        licences[f"{package}/LICENSE.txt"] = fonts.path_of(name).with_name("LICENSE.txt").read_bytes()
    shell = packages.read_folder(_PACKAGE / "browser/shell")
    page, service_worker = shell.pop("index.html").decode(), shell.pop("sw.js")
    parts = _python(libraries) | {"shell": shell | icons.icons(), "static": _static()}

    site, version = _laid_out(parts)
    folders = version["folders"]
    assert isinstance(folders, dict)
    version["id"] = cache.digest([page, *folders.values()])
    page = page.replace("{preloads}", _preloads(shell))
    page = re.sub(r"\{(shell|static)\}", lambda found: folders[found[1]], page)
    page = page.replace("{version}", json.dumps(version))
    site |= {
        "sw.js": service_worker,
        "manifest.webmanifest": _web_manifest(folders["shell"]),
        "licences.txt": _licences(licences),
        "index.html": page.encode(),
        "version.json": json.dumps(version | {"page": page}).encode(),
    }
    shutil.rmtree(folder / "files", ignore_errors=True)
    packages.write_folder(folder, site)


def _python(libraries: Files) -> dict[str, Files]:
    runtime = packages.read_folder(node.pyodide())
    pyodide = {name: runtime[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
    lock = json.loads(runtime["pyodide-lock.json"]) | {"packages": {}}
    pyodide["pyodide-lock.json"] = json.dumps(lock).encode()
    # Some hosts do not know that ending for JavaScript.
    pyodide = {name.replace(".mjs", ".js"): data for name, data in pyodide.items()}

    own, standard = packages.own(), packages.standard_library()
    own |= _rehearsed(libraries | own)
    imported = set(json.loads(own.pop("imported.json")))
    rest = _take(standard, lambda name: not imported.issuperset(_modules_of(name)))
    rest |= _take(libraries, lambda name: not imported.issuperset(_modules_of(name)))
    late = {module for name in rest for module in _modules_of(name)} - imported
    own["latecomers.txt"] = " ".join(sorted(late)).encode()
    # It arrives with the Markdown library, which is imported before any page of it is read.
    rest |= {f"sawbones/manual/text/{path}": pages.root().joinpath(path).read_bytes() for path in pages.files()}
    archives = {"standard": standard, "sawbones": own, "libraries": libraries, "rest": rest}
    return {
        "pyodide": pyodide | {"python_stdlib.zip": _EMPTY_ZIP},
        "simulator": {"simulator.wasm": webassembly.code()},
        **{part: {"python.archive": _archive(files)} for part, files in archives.items()},
    }


def _take(files: Files, chosen: Callable[[str], bool]) -> Files:
    return {name: files.pop(name) for name in list(files) if chosen(name)}


def _modules_of(path: str) -> list[str]:
    """Those that are imported on the way to a file. Data goes with its outermost package, which may read it unasked."""
    *parts, name = path.split("/")
    if not name.endswith((".py", ".pyc", ".so")):
        return [] if ".dist-info/" in path else parts[:1]
    if not name.startswith("__init__."):
        parts.append(name.partition(".")[0])
    return list(accumulate(parts, "{}.{}".format))


def _rehearsed(files: Files) -> Files:
    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            packages.write_folder(Path(scratch), files)
            node.run_in_pyodide(_REHEARSAL, python=Path(scratch), out=folder)

    key = cache.digest([node.PYODIDE, *files.values()])
    return packages.read_folder(cache.folder("rehearsal", key, "Rehearsing", fill))


def _preloads(shell: Files) -> str:
    """Or the browser would learn of each of the page's scripts only from the one before."""
    names = ["start.js"]
    for name in names:
        names += sorted(set(re.findall(r'from "\./(.+)"', shell[name].decode())) - set(names))
    return "\n".join(f'<link rel="modulepreload" href="{{shell}}{name}" data-shell>' for name in names[1:])


def _static() -> Files:
    """The pages' own scripts, with a `location` that holds the page's address in Sawbones and not the site's."""
    files = packages.read_folder(_PACKAGE / "web/static")
    for name in [each for each in files if each.endswith(".js")]:
        script = b"const location = globalThis.pageLocation; " + files[name]
        # A plain script runs again with each page, in the same window, so its names must be its own.
        is_module = re.search(rb"(?m)^(import|export)\b", files[name])
        files[name] = script if is_module else b"{ " + script + b"\n}\n"
    return files | {f"fonts/{name}": fonts.path_of(name).read_bytes() for name in fonts.PACKAGES}


def _laid_out(parts: dict[str, Files]) -> tuple[Files, dict[str, object]]:
    site: Files = {}
    folders, listed = {}, []
    for part, files in parts.items():
        folders[part] = f"files/{part}-{cache.digest([*files, *files.values()])}/"
        for name, data in files.items():
            path = source = folders[part] + name
            sent = data
            # Not every host compresses, and some would give ".gz" a meaning of their own.
            if len(data) >= _PACKED_FROM and part not in ("shell", "static"):
                source, sent = f"{path}.bin", _compressed(data)
            site[source] = sent
            later = part in _NOT_FOR_THE_TABLE or name.startswith("fonts/")
            listed.append({"path": path, "source": source, "bytes": len(sent), "later": later})
    return site, {"folders": folders, "files": listed}


def _compressed(data: bytes) -> bytes:
    def fill(folder: Path) -> None:
        (folder / "gz").write_bytes(gzip.compress(data, mtime=0))

    return (cache.folder("compressed", cache.digest([data]), "", fill, kept=30) / "gz").read_bytes()


def _archive(files: Files) -> bytes:
    """For `shell/archives.js`, which finds a file without reading the others."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return b"".join([len(index).to_bytes(4), index, *files.values()])


def _web_manifest(shell: str) -> bytes:
    pictures = [
        {"src": f"{shell}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in icons.SIZES
    ]
    look = {"display": "standalone", "background_color": icons.PAPER, "theme_color": icons.PAPER}
    return json.dumps({"name": "Sawbones", "start_url": "./", "scope": "./", "icons": pictures} | look).encode()


def _licences(licences: Files) -> bytes:
    texts = [f"== {name} ==\n\n".encode() + text for name, text in licences.items()]
    return b"\n\n".join([b"Sawbones is under the MIT licence.", _PYODIDE_NOTICE.encode(), *texts])
