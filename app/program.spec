# What PyInstaller puts in the program. `python -m app.build` runs this, and PyInstaller supplies
# the names that are not imported.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import highfive
from app import licences
from app.build import NAME

here = Path(SPECPATH)

# docs/building.md gives the reason for each.
MODULES_LEFT_OUT = [
    *("pillow_heif", "_pillow_heif", "readline", "resvg_py"),
    *("faker", "polyfactory", "litestar.cli", "litestar.testing", "rich_click"),
    *("curses", "tkinter", "setuptools", "pkg_resources", "pytest", "_pytest", "hypothesis"),
]
FILES_LEFT_OUT = (
    *("libstdc++.so", "libgcc_s.so"),
    *("ucrtbase.dll", "api-ms-win-"),
    "libopus",
)

found = Analysis(
    [str(here / "launch.py")],
    # Commands and the library's public names are imported by name, where no scan can see them.
    hiddenimports=[*collect_submodules("highfive"), "certifi", "tzdata"],
    datas=collect_data_files("highfive"),
    excludes=MODULES_LEFT_OUT,
)
binaries, datas = (
    [file for file in files if not Path(file[0]).name.lower().startswith(FILES_LEFT_OUT)]
    for files in (found.binaries, found.datas)
)

notices = Path(workpath) / licences.FILE_NAME
sources = [source for _, source, kind in [*found.pure, *binaries] if kind != "SYMLINK"]
notices.write_text(licences.text_for(sources), encoding="utf-8")

icon = None if sys.platform == "linux" else str(here / "icon.png")
executable = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name=NAME,
    icon=icon,
    console=False,
    upx=False,
    # macOS tells a program of a dropped file by an event, and this turns that into an argument.
    argv_emulation=sys.platform == "darwin",
)
folder = COLLECT(executable, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    campaign_type = "org.highfive-rpg.campaign"
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        bundle_identifier="org.highfive-rpg.program",
        version=highfive.__version__,
        info_plist={
            # The program has no window, so an icon in the Dock could only seem to be stuck.
            "LSUIElement": True,
            "NSLocalNetworkUsageDescription": "Players' phones join the table over your Wi-Fi.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "High Five campaign",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign_type],
                },
                {
                    "CFBundleTypeName": "High Five export",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "None",  # It takes a dropped JSON file, and claims none.
                    "LSItemContentTypes": ["public.json"],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign_type,
                    "UTTypeDescription": "High Five campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["highfive"]},
                }
            ],
        },
    )
