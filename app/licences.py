"""The licences of what a build holds, found by tracing each bundled file to where it came from."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

FILE_NAME = "Licences.txt"
_ROOT = Path(__file__).resolve().parents[1]
_LICENCE_NAMES = ("licen", "copying", "notice")


class Part(NamedTuple):
    """Something that is bundled, with the text of its licence."""

    name: str
    licence: str


def text_for(sources: Iterable[str]) -> str:
    """The notices for a program that is made of these files."""
    bundled = {Path(source).resolve() for source in sources}
    libraries = {file for file in bundled if file.suffix in (".dll", ".so") or ".so." in file.name}
    found = {*_python_packages(bundled), *_conda_packages(libraries), *_debian_packages(libraries)}
    parts = [
        Part("High Five", _read([_ROOT / "LICENSE"])),
        _python(),
        _start_up_code(),
        *sorted(found, key=lambda part: part.name.lower()),
    ]
    contents = "".join(f"  {part.name}\n" for part in parts)
    notices = "".join(f"\n{'=' * 79}\n{part.name}\n\n{part.licence}\n" for part in parts)
    return f"This program is made of these parts. Each has its own licence.\n\n{contents}{notices}"


def _python() -> Part:
    places = [
        Path(sys.base_prefix) / "LICENSE.txt",
        Path(sys.base_prefix) / "LICENSE_PYTHON.txt",
        Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
        # Python's installer for macOS keeps the notices of OpenSSL and the like in its manual.
        *Path(sys.base_prefix).glob("Resources/*/Documentation/_sources/license.rst.txt"),
    ]
    return Part(f"Python {sys.version.split()[0]}", _read(places))


def _start_up_code() -> Part:
    return Part(
        "PyInstaller's start-up code",
        "This is under the GPL, version 2 or later, with an exception that lets it be embedded in\n"
        "any program and distributed with no restriction. Its run-time hooks are under the Apache\n"
        "License 2.0. Its source and full terms are at https://pyinstaller.org.",
    )


def _python_packages(bundled: set[Path]) -> Iterator[Part]:
    for package in metadata.distributions():
        home = Path(str(package.locate_file(""))).resolve()
        files = [home / file for file in package.files or ()]
        is_listed_already = package.name.lower().startswith(("highfive", "pyinstaller"))
        if bundled.intersection(files) and not is_listed_already:
            texts = [file for file in files if _is_licence(file.relative_to(home))]
            stated = package.metadata["License-Expression"] or package.metadata["License"]
            if not (licence := _read(texts) or stated):
                raise SystemExit(f"{package.name} states no licence, so it cannot be bundled.")
            yield Part(f"{package.name} {package.version}", licence)


def _is_licence(file: Path) -> bool:
    is_code = file.suffix in (".py", ".pyc")
    return not is_code and any(part.lower().startswith(_LICENCE_NAMES) for part in file.parts)


def _conda_packages(libraries: set[Path]) -> Iterator[Part]:
    """The libraries, such as OpenSSL, that came with a Python from conda."""
    home = Path(sys.base_prefix).resolve()
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        files = [home / file for file in package["files"]]
        if package["name"] != "python" and libraries.intersection(files):
            texts = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield Part(
                f"{package['name']} {package['version']}", _read(texts) or package["license"]
            )


def _debian_packages(libraries: set[Path]) -> Iterator[Part]:
    """The libraries that were copied from a Debian or Ubuntu system."""
    system = [file for file in libraries if file.parent.name.endswith("-linux-gnu")]
    if not system or not shutil.which("dpkg"):
        return
    patterns = [f"*/{file.parent.name}/{file.name}" for file in system]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    for name in {line.partition(":")[0] for line in owners.splitlines()}:
        yield Part(name, _read([Path("/usr/share/doc", name, "copyright")]))


def _read(files: Iterable[Path]) -> str:
    """The text of those files that exist, with any repeats left out."""
    texts = [file.read_text("utf-8", "replace").strip() for file in sorted(files) if file.is_file()]
    return "\n\n".join(dict.fromkeys(texts))
