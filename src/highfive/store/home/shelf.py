"""The campaigns in a folder: finding them, glancing at each, and adding more.

The folder itself is the list, so a campaign's file can be put there or taken away by hand.
"""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from highfive.errors import HighFiveError, StoreError
from highfive.game.state import Game
from highfive.store import backups
from highfive.store.database import Database
from highfive.store.explain import damaged, explained
from highfive.store.export.importing import import_campaign
from highfive.store.journal import Journal
from highfive.store.lock import is_empty
from highfive.store.opening import open_campaign
from highfive.store.recovery.leftovers import describe_empty
from highfive.store.seats import Seats
from highfive.text import fold

SUFFIX = ".highfive"
USUAL_NAME = f"campaign{SUFFIX}"
_INCOMING = ".incoming"
_ENTRIES_TO_GLANCE_AT = 20


class Summary(NamedTuple):
    """What the home page says of a campaign."""

    name: str
    heroes: tuple[str, ...] = ()
    played: str | None = None
    """When, in ISO 8601. None until it has been set up."""
    code: str = ""
    identity: str = ""
    """The id that its pages and personal links know it by, whatever its file is called."""
    problem: str = ""
    """Why it cannot be opened."""
    no_gm: bool = False


def id_of(file_name: str) -> str:
    return hashlib.sha256(os.fsencode(file_name)).hexdigest()[:12]


USUAL = id_of(USUAL_NAME)
"""The id of the campaign that `highfive serve` has always opened."""


def summary_of(game: Game, journal: Journal, seats: Seats) -> Summary:
    played = None
    if game.setup.ready:
        after = journal.last_seq(gm=True) - _ENTRIES_TO_GLANCE_AT
        entries = journal.entries(True, max(after, 0), _ENTRIES_TO_GLANCE_AT)
        # Renaming or copying a campaign is not playing it.
        of_play = [entry for entry in entries if entry.kind != "setup"] or entries
        played = of_play[-1].at
    heroes = tuple(hero.name for hero in game.heroes())
    code, identity = seats.setting("code"), seats.setting("id")
    return Summary(game.setup.name, heroes, played, code, identity, no_gm=game.running.players_rule)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._summaries: dict[Path, tuple[object, Summary]] = {}

    def files(self) -> dict[str, Path]:
        """By id. One whose file has gone is still here for as long as its backups are."""
        with explained(self.folder):
            names = {
                each.name.removesuffix(backups.FOLDER_SUFFIX) for each in self.folder.iterdir()
            }
        return {
            id_of(name): self.folder / name
            for name in sorted(names)
            if name.endswith(SUFFIX)
            and not name.startswith(".")
            and not backups.is_upgrade_copy(Path(name))
        }

    def summary(self, path: Path) -> Summary:
        """Of a campaign that this process does not have open. The file is not changed."""
        state = _state_of(path)
        if path not in self._summaries or self._summaries[path][0] != state:
            self._summaries[path] = state, _glance_at(path)
        return self._summaries[path][1]

    def note_problem(self, path: Path, problem: str) -> None:
        """Remember, until the file changes, a fault that a glance does not find."""
        self._summaries[path] = _state_of(path), self.summary(path)._replace(problem=problem)

    def add_new(self, name: str) -> str:
        """Make a campaign, and give its id."""
        with self.workroom() as room:
            return self._admit(room / "new", lambda _: name)

    def add_copy(self, source: Path, renamed: Callable[[str], str] = str) -> str:
        """Make a campaign from an export or a campaign's file, and give its id.

        It keeps its players' seats, but has its own join code and nobody's token.
        """
        with self.workroom() as room:
            import_campaign(source, room / "copy")
            return self._admit(room / "copy", renamed)

    def delete(self, path: Path) -> None:
        """Delete a campaign that is not open, with its backups."""
        with explained(path):
            for backup in backups.backups_of(path):
                backup.path.unlink()
            shutil.rmtree(backups.folder_of(path), ignore_errors=True)
            path.unlink(missing_ok=True)

    @contextmanager
    def workroom(self) -> Iterator[Path]:
        """An empty folder on the same disk. Work that is cut off there is never listed."""
        with explained(self.folder):
            (self.folder / _INCOMING).mkdir(parents=True, exist_ok=True)
            room = TemporaryDirectory(dir=self.folder / _INCOMING, ignore_cleanup_errors=True)
        with room:
            yield Path(room.name)

    def clear_workrooms(self) -> None:
        shutil.rmtree(self.folder / _INCOMING, ignore_errors=True)

    def _admit(self, draft: Path, renamed: Callable[[str], str]) -> str:
        with open_campaign(draft) as campaign:
            campaign.become_another()
            campaign.rename(renamed(campaign.game.setup.name), undoable=False)
            name = campaign.game.setup.name
        # The random part keeps a campaign's address from being guessed from its name.
        words = "-".join(re.findall("[a-z0-9]+", fold(name)))[:40] or "campaign"
        path = self.folder / f"{words}-{secrets.token_hex(4)}{SUFFIX}"
        with explained(path):
            draft.rename(path)
        return id_of(path.name)


def check_is_there(path: Path) -> None:
    """Refuse a campaign that is lost, which opening would quietly make anew."""
    if not path.exists():
        raise StoreError(f"Its file, {path.name}, is missing.")
    if is_empty(path):
        raise StoreError(describe_empty(path))


def _state_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _glance_at(path: Path) -> Summary:
    try:
        check_is_there(path)
        with closing(Database.open_to_read(path)) as database:
            journal = Journal(database)
            records = journal.records(prefixes=("setup", "member:"))
            if "setup" not in records:
                raise damaged(path, "it has no game")
            return summary_of(Game(records, {}), journal, Seats(database))
    except HighFiveError as error:
        return Summary(_name_in_backups(path), problem=str(error))


def _name_in_backups(path: Path) -> str:
    for backup in backups.backups_of(path)[:1]:
        return _glance_at(backup.path).name
    return path.stem
