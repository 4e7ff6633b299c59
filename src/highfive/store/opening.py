"""Opening a campaign for play: locked, made if it is new, and upgraded if it is old."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from msgspec import Raw, json

from highfive.errors import StoreError
from highfive.facts.table import CampaignBegan
from highfive.game.log import Entry, EntryVersions, versions_of
from highfive.game.records import Setup
from highfive.rules.edition import Edition, edition
from highfive.store import words
from highfive.store.backups import copy_checked
from highfive.store.campaign import Campaign
from highfive.store.database import Database, check_header
from highfive.store.event import Event
from highfive.store.explain import explained
from highfive.store.journal import Journal
from highfive.store.lock import is_empty, is_new, locked
from highfive.store.recovery import leftovers
from highfive.store.schema import MIGRATIONS, VERSION
from highfive.store.seats import Seats
from highfive.text import tidy


@contextmanager
def open_campaign(path: Path, rules: Edition | None = None) -> Iterator[Campaign]:
    """Open a campaign for play, making it under these rules if it is new."""
    if not is_new(path):
        check_header(path)  # This comes first, so that no lock is left beside a foreign file.
    with locked(path):
        if is_new(path):
            _create(path.resolve(), rules or edition())
        with closing(Database.open(path)) as database:
            if "setup" not in Journal(database).records():
                raise StoreError(f"{tidy(path.name)} is damaged. Restore a backup.")
            _upgrade(database)
            yield Campaign(database)


def _create(path: Path, rules: Edition) -> None:
    """Make a campaign. If an empty file was there, tell the GM, who may have lost one."""
    lines, warning = [versions_of(CampaignBegan(), rules)], ""
    if is_empty(path):
        with explained(path):
            leftovers.set_aside_journals(path)
        warning = (
            f"{leftovers.describe_empty(path)} This is a new campaign. To get an earlier one "
            "back, restore a backup from the home page, or with `highfive table import --replace`."
        )
        lines.append(EntryVersions(Entry("lost", warning, secret=True)))

    def fill(database: Database) -> None:
        setup = Raw(json.encode(Setup("Our campaign", rules)))
        Journal(database).append(Event(int(time.time()), lines, {"setup": setup}))
        Seats(database).initialise()

    Database.create(path, fill)
    if warning:
        logging.getLogger("highfive").warning(warning)


def _upgrade(database: Database) -> None:
    """Upgrade the file if it is older, having first kept a copy of it as it was."""
    with database.reading():
        (version,) = database.execute("PRAGMA user_version").fetchone()
    if version == VERSION:
        return
    copy = _name_for_copy(database.path.resolve(), version)
    copy_checked(database, copy)
    with database.transaction():
        for step in range(version, VERSION):
            for statement in MIGRATIONS.get(step, ()):
                database.execute(statement)
        words.fill(database)
        database.execute(f"PRAGMA user_version = {VERSION}")
    logging.getLogger("highfive").warning(
        "%s was upgraded to format %d, which earlier releases cannot open. "
        "A copy of it as it was is kept as %s.",
        tidy(database.path.name),
        VERSION,
        tidy(str(copy)),
    )


def _name_for_copy(path: Path, version: int) -> Path:
    """`game.format-1.highfive`, or `game.format-1-2.highfive` if that is taken."""
    marks = (f"format-{version}" if n == 1 else f"format-{version}-{n}" for n in count(1))
    names = (path.with_name(f"{path.stem}.{mark}{path.suffix}") for mark in marks)
    return next(name for name in names if not name.exists())
