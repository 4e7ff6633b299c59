"""`python -m app.build` builds the program for this system, and its zip, in dist/.

It needs the project's extra `app`, and bundles the source that lies beside it.
"""

import os
import platform
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from app import licences

NAME = "High Five"
ROOT = Path(__file__).resolve().parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PROCESSOR = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}.get(
    platform.machine().lower(), platform.machine().lower()
)
FOLDER = ROOT / "dist" / SYSTEM / NAME
ZIP = ROOT / "dist" / f"high-five-{SYSTEM}-{PROCESSOR}.zip"
EXECUTABLE = FOLDER / {"windows": f"{NAME}.exe", "macos": f"{NAME}.app/Contents/MacOS/{NAME}"}.get(
    SYSTEM, NAME
)


def main() -> None:
    work = ROOT / "build" / f"app-{SYSTEM}"
    shutil.rmtree(FOLDER.parent, ignore_errors=True)
    places = [f"--workpath={work}", f"--distpath={FOLDER.parent}"]
    options = ["--noconfirm", "--clean", "--log-level=WARN", *places]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, "app/program.spec"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)])},
        check=True,
    )
    if SYSTEM == "macos":
        # The .app holds a copy of all that is in the folder, so it takes the place of that.
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        FOLDER.with_suffix(".app").rename(FOLDER / f"{NAME}.app")
    if SYSTEM == "linux":
        _strip_python()
    shutil.copy(work / "program" / licences.FILE_NAME, FOLDER)
    _zip()
    print(EXECUTABLE.relative_to(ROOT))
    print(f"{ZIP.relative_to(ROOT)} ({ZIP.stat().st_size / 1e6:.1f} MB)")


def _strip_python() -> None:
    """Drop Python's debugging symbols, about 10 MB of the zip. Stripping could break NumPy's."""
    files = [*FOLDER.glob("_internal/libpython*"), *FOLDER.glob("_internal/**/lib-dynload/*.so")]
    for file in files:
        subprocess.run(["strip", "--strip-debug", file], check=True)


def _zip() -> None:
    """Zip the folder, keeping the links and permissions that macOS and Linux rely on."""
    if SYSTEM == "macos":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", FOLDER, ZIP], check=True)
        return
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(FOLDER.rglob("*")):
            name = path.relative_to(FOLDER.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                archive.writestr(link, str(path.readlink()))
            else:
                archive.write(path, name)


if __name__ == "__main__":
    main()
