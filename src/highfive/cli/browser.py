"""Opening a page in this machine's browser."""

import os
import sys
from threading import Thread


def show(url: str) -> None:
    """Open a page without waiting, since some browsers do not return until they are closed."""
    import webbrowser

    # With no screen, `webbrowser` would take over this terminal with a text browser.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
