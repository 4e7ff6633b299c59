"""The script that the built program runs. It deals with what is peculiar to being bundled."""

import os
import sys
import traceback
from importlib import import_module
from pathlib import Path


def main() -> None:
    _find_certificates()
    match sys.argv[1:]:
        case ["--self-test", report]:
            Path(report).write_text(_self_test(), encoding="utf-8")
        case _:
            from highfive.cli import program

            program.main()


def _find_certificates() -> None:
    """Let OpenSSL verify Discord. It would look only where the build machine keeps its roots."""
    if sys.platform != "win32":  # There, Python reads the system's own store.
        bundled = Path(__file__).with_name("certifi") / "cacert.pem"
        os.environ.setdefault("SSL_CERT_FILE", str(bundled))


def _self_test() -> str:
    """Import all of High Five, and list the modules that are then loaded. It contacts nothing."""
    import pkgutil
    import ssl

    import highfive

    try:
        for module in pkgutil.walk_packages(highfive.__path__, "highfive."):
            if module.name != "highfive.__main__":
                import_module(module.name)
        if sys.platform != "win32" and not ssl.create_default_context().get_ca_certs():
            return "There are no root certificates."
    except Exception:
        return traceback.format_exc()
    return "\n".join(["ok", *sorted(sys.modules)])


if __name__ == "__main__":
    main()
