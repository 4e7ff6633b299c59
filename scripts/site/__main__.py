"""`python -m scripts.site [--program URL]` builds the browser edition in build/site."""

import argparse
import hashlib
import json
import shutil
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from PIL import Image

from scripts.site import pages
from scripts.site.bundles import write_python
from scripts.site.packages import ROOT, licences, unpack_wheels

_SHELL = ROOT / "site"
_STATIC = ROOT / "src/highfive/web/static"
_ICON_SIDES = (180, 192, 512)
_YELLOW = "#ffd93b"


def build(site: Path, program: str = "") -> None:
    """`program` is the address at which visitors can get the double-click program."""
    with TemporaryDirectory() as name:
        draft, packages = Path(name, "site"), Path(name, "packages")
        unpack_wheels(packages)
        static = draft / "static"
        _copy_scripts(static)
        _write_icons(static)
        (draft / "licences.txt").write_text(licences(packages), "utf-8")
        (static / "python.json").write_text(json.dumps(write_python(packages, draft)))
        finish(draft, program)
        shutil.rmtree(site, ignore_errors=True)
        site.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, site)


def finish(site: Path, program: str) -> None:
    """Name the folder `static` for all that is in the site, and write the files that name it."""
    worker = Template((_SHELL / "service-worker.js").read_text("utf-8"))
    digest = hashlib.sha256(repr([pages.render_all("", program), worker.template]).encode())
    for file in _files_in(site):
        digest.update(file.encode() + (site / file).read_bytes())
    version = f"static-{digest.hexdigest()[:12]}"
    (site / "static").rename(site / version)
    for name, html in pages.render_all(version, program).items():
        (site / name).write_text(html, "utf-8")
    (site / "manifest.webmanifest").write_text(json.dumps(_manifest(version), indent=2))
    script = worker.safe_substitute(version=version, files=" ".join(_files_in(site)))
    (site / "service-worker.js").write_text(script, "utf-8")


def _copy_scripts(static: Path) -> None:
    """The server's scripts and styles, with the shell's laid over them."""
    shutil.copytree(_STATIC, static, ignore=shutil.ignore_patterns("join"))
    left_out = shutil.ignore_patterns("templates", "service-worker.js", "tsconfig.json")
    shutil.copytree(_SHELL, static, ignore=left_out, dirs_exist_ok=True)


def _write_icons(static: Path) -> None:
    """A phone cuts an icon to its own shape, so the die has a margin."""
    die = Image.open(ROOT / "app/icon.png").convert("RGBA").resize((340, 340))
    icon = Image.new("RGBA", (512, 512), "#d3222f")
    icon.alpha_composite(die, (86, 86))
    for side in _ICON_SIDES:
        icon.convert("RGB").resize((side, side)).quantize(32).save(static / f"icon-{side}.png")


def _manifest(static: str) -> dict[str, object]:
    icon = {"type": "image/png", "purpose": "any maskable"}
    return {
        "name": "High Five",
        "description": "An unofficial aid for Jeff Moore’s High Five and Five by Five",
        "start_url": "./",
        "scope": "./",
        # With the browser's own Back button where there is one, and otherwise as an app.
        "display": "standalone",
        "display_override": ["minimal-ui"],
        "background_color": "#fbf1d8",
        "theme_color": _YELLOW,
        "icons": [
            icon | {"src": f"{static}/icon-{side}.png", "sizes": f"{side}x{side}"}
            for side in _ICON_SIDES
        ],
    }


def _files_in(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="", help="Where the double-click program is.")
    build(ROOT / "build/site", parser.parse_args().program)
    print("Built build/site. To try it: python3 -m http.server --bind 127.0.0.1 -d build/site")
