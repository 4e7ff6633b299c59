"""Keeping other servers off a campaign's file."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from highfive.errors import RunningError, StoreError
from highfive.text import tidy


def is_empty(path: Path) -> bool:
    """Whether this is a file of 0 bytes."""
    return os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113 (never raises)


def is_new(path: Path) -> bool:
    """Whether there is nothing at this path to lose."""
    return not os.path.exists(path) or is_empty(path)  # noqa: PTH110 (never raises)


@contextmanager
def locked(path: Path, shown_as: Path | None = None) -> Iterator[None]:
    """Keep other servers off a file. The system drops the lock if this process dies."""
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{path.resolve()}-lock", timeout=0, thread_local=False))
            _take_spare_lock(path, stack)
        except Timeout:
            raise RunningError(
                f"Another High Five server is already running {tidy(str(shown_as or path))}. "
                "Use its window, or stop it first."
            ) from None
        except OSError as error:
            raise StoreError(
                f"Cannot use {tidy(str(shown_as or path))}: {error.strerror}. Pick another place."
            ) from None
        yield


def _take_spare_lock(path: Path, stack: ExitStack) -> None:
    """Take a second lock in the cache folder, in case someone deletes the first.

    We cannot lock the campaign's own file: on macOS and NFS, that would shut SQLite out.
    """
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
    spare = user_cache_path("highfive", appauthor=False) / f"{name}.lock"
    try:
        spare.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(spare, timeout=0, thread_local=False)
        lock.acquire()
    except Timeout:
        raise
    except OSError:
        return  # An account with no cache folder can still play.

    def release() -> None:
        lock.release()
        with suppress(OSError):
            spare.unlink()

    stack.callback(release)
