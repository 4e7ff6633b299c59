"""Python and its packages as a few files to download. site/worker/bundles.js reads them.

A bundle is gzipped, and holds a line of JSON with each file's size, and then the files. Modules are
compiled here, since compiling them in the browser would take most of the time to start.
"""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from highfive.publishing import inlining
from highfive.publishing.page import static_files
from scripts.site.packages import PYODIDE, ROOT

Files = dict[str, bytes]

_LATER = {
    "numpy": ("numpy",),
    "openpyxl": ("openpyxl", "et_xmlfile"),
    "highfive.publishing": (
        "highfive/publishing",
        "highfive/templates/published",
        "highfive/web/static",
    ),
}
"""Each is downloaded when it is first imported, and is made of these folders."""
_STANDARD = "standard"
# Nothing here imports these. They are patterns, by the folder that they are in.
_UNUSED = {
    "": "*.data *.libs *-linux-gnu.so *__pycache__ *.pyi *.pyx *.pxd *.c *.h *.a",
    "*.dist-info/": "[!M]*",  # Litestar reads its version from METADATA.
    "highfive/": "bot cli odds/png.py web/static",
    "numpy/": "*tests f2py testing */include */_examples",
    "litestar/": "cli channels contrib/[a-z]* repository testing",
    "anyio/": "_backends/_trio.py pytest_plugin.py",
    f"{_STANDARD}/": (
        "_pydatetime.py _pyio.py doctest.py ftplib.py http/cookiejar.py http/server.py "
        "imaplib.py mailbox.py modulefinder.py multiprocessing optparse.py pickletools.py "
        "plistlib.py poplib.py profile.py pstats.py pydoc.py smtplib.py socketserver.py trace.py "
        "unittest wave.py xmlrpc asyncio/windows_* cProfile.py compileall.py pyclbr.py sched.py "
        "symtable.py tabnanny.py timeit.py zipapp.py"
    ),
}


def write_python(packages: Path, site: Path) -> dict[str, object]:
    """Add our code to the unpacked wheels, and bundle it all. Gives the contents of python.json."""
    shutil.copytree(ROOT / "src/highfive", packages / "highfive")
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", packages / _STANDARD)
    _remove_unused(packages)
    _add_what_is_published(packages / "highfive/web/static")
    subprocess.run(["node", Path(__file__).with_name("compile.js"), packages], check=True)

    later = {name: _take(packages, *folders) for name, folders in _LATER.items()}
    standard = _take(packages, _STANDARD)
    runtime = {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": _zipped({k.partition("/")[2]: v for k, v in standard.items()}),
    }
    # Ours is apart from the libraries, so that an update need not download them again.
    ours, libraries = _take(packages, "highfive"), _take(packages, ".")
    folder = site / "python"
    folder.mkdir()
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return {
        "scripts": _copy_scripts(folder),
        "lock": json.dumps({"info": lock["info"], "packages": {}}),
        "runtime": _write(folder, "runtime", runtime),
        "packages": [_write(folder, "libraries", libraries), _write(folder, "highfive", ours)],
        "later": {name: _write(folder, name, files) for name, files in later.items()},
    }


def _remove_unused(packages: Path) -> None:
    patterns = [folder + each for folder, listed in _UNUSED.items() for each in listed.split()]
    for path in sorted(packages.rglob("*"), reverse=True):
        if any(fnmatch(path.relative_to(packages).as_posix(), each) for each in patterns):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _add_what_is_published(static: Path) -> None:
    """Python needs the few scripts and styles that it writes into a published page."""
    for name in static_files():
        (static / name).parent.mkdir(parents=True, exist_ok=True)
        (static / name).write_text(inlining.source(name), "utf-8")


def _take(packages: Path, *folders: str) -> Files:
    """The files in some folders, which are then no longer there."""
    files = {}
    for folder in folders:
        for path in sorted((packages / folder).rglob("*")):
            if path.is_file():
                files[path.relative_to(packages).as_posix()] = path.read_bytes()
                path.unlink()
    return files


def _zipped(files: Files) -> bytes:
    """Uncompressed, as its bundle will be compressed whole. It has no dates to change its hash."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)
    return file.getvalue()


def _write(folder: Path, name: str, files: Files) -> dict[str, object]:
    sizes = json.dumps({path: len(data) for path, data in files.items()}).encode()
    bundle = gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)
    # Some servers would unzip a file whose name ends in .gz.
    file = folder / f"{name}-{hashlib.sha256(bundle).hexdigest()[:12]}.bin"
    file.write_bytes(bundle)
    return {"file": f"{folder.name}/{file.name}", "bytes": len(bundle)}


def _copy_scripts(folder: Path) -> str:
    """They are renamed, as not every server knows that .mjs is JavaScript."""
    name = f"pyodide-{json.loads((PYODIDE / 'package.json').read_bytes())['version']}"
    (folder / name).mkdir()
    for script in ("pyodide", "pyodide.asm"):
        shutil.copy(PYODIDE / f"{script}.mjs", folder / name / f"{script}.js")
    return f"{folder.name}/{name}"
