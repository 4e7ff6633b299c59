"""The libraries that run in the browser, as wheels for Pyodide's Python."""

import hashlib
import subprocess
import sys
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "node_modules/pyodide"

_PYTHON = "3.14"
# A library with no wheel for Pyodide is taken from Linux's, without its optional compiled parts.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64", "manylinux_2_28_x86_64")
_SERVER_ONLY = ("click", "pillow", "rich", "uvicorn", "numpy")
_NUMPY = "numpy>=2.6.0rc1"  # This is the first that has a wheel for Pyodide.
# Of what our dependencies require, these are all that they import here.
_INDIRECT = (
    "anyio",
    "et-xmlfile",
    "markupsafe",
    "mdurl",
    "multidict",
    "multipart",
    "sniffio",
    "typing-extensions",
)
_LICENCE_NAMES = ("licen", "copying", "notice")


def unpack_wheels(folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    direct = [each for each in project["dependencies"] if not each.startswith(_SERVER_ONLY)]
    # They are fetched one by one, as pip 23 can search for minutes when given them together.
    with ThreadPoolExecutor(4) as pool:
        for wheel in pool.map(_wheel, [*direct, _NUMPY, *_INDIRECT]):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)


def _wheel(requirement: str) -> Path:
    """It is kept in build/wheels. Delete that to get newer ones."""
    key = hashlib.sha256(repr([requirement, _PYTHON, _PLATFORMS]).encode()).hexdigest()[:16]
    folder = ROOT / "build/wheels" / key
    if not any(folder.glob("*.whl")):
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [f"--python-version={_PYTHON}", *(f"--platform={each}" for each in _PLATFORMS)]
        done = subprocess.run([*command, f"--dest={folder}", requirement], capture_output=True)
        if done.returncode:
            sys.exit(f"{done.stderr.decode()}\nCould not download {requirement}.")
    return next(folder.glob("*.whl"))


def licences(folder: Path) -> str:
    """The notices for the site, given the folder of its unpacked wheels."""
    parts = {
        "High Five": (ROOT / "LICENSE").read_text("utf-8"),
        "Pyodide": (
            "Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
            "Its source is at https://github.com/pyodide/pyodide. We compile its library.\n"
            "It holds Python, under the licences at https://docs.python.org/3/license.html,\n"
            "and Emscripten's runtime, under the MIT licence."
        ),
    }
    for package in sorted(distributions(path=[str(folder)]), key=lambda each: each.name.lower()):
        texts = [
            file.read_text("utf-8")
            for file in package.files or ()
            if file.parts[0].endswith("-info") and file.name.lower().startswith(_LICENCE_NAMES)
        ]
        stated = package.metadata["License-Expression"] or package.metadata["License"]
        if not (texts or stated):
            sys.exit(f"{package.name} states no licence, so it cannot be bundled.")
        parts[f"{package.name} {package.version}"] = "\n\n".join(texts) or stated
    return "\n".join(f"{'=' * 79}\n{name}\n\n{text.strip()}\n" for name, text in parts.items())
