"""Opening a campaign for play: locked, made if it is new, and upgraded if it is old."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Raw, json

from highfive.errors import StoreError
from highfive.facts.table import CampaignBegan
from highfive.game.log import versions_of
from highfive.game.records import Setup, Stored
from highfive.rules.edition import Edition, edition
from highfive.store.campaign import Campaign
from highfive.store.database import Database, check_header
from highfive.store.event import Event
from highfive.store.journal import Journal
from highfive.store.lock import is_new, locked
from highfive.store.migration import migrate
from highfive.store.seats import Seats
from highfive.text import tidy


def _check_has_a_game(records: dict[str, Stored], path: Path) -> None:
    if "setup" not in records:
        raise StoreError(f"{tidy(path.name)} is damaged. Restore a backup.")


@contextmanager
def open_campaign(path: Path, rules: Edition | None = None) -> Iterator[Campaign]:
    """Open a campaign for play, making it under these rules if it is new."""

    def begin(database: Database) -> None:
        setup = Setup("Our campaign", rules or edition())
        lines = [versions_of(CampaignBegan(), setup.rules)]
        Journal(database).append(Event(int(time.time()), lines, {"setup": Raw(json.encode(setup))}))
        Seats(database).initialise()

    if not is_new(path):
        check_header(path)  # before a lock file is left beside someone else's file
    with locked(path):
        if is_new(path):
            Database.create(path.resolve(), begin)
        database = Database.open(path)
        try:
            _check_has_a_game(Journal(database).records(), path)  # before anything is changed
            migrate(database)
            yield Campaign(database)
        finally:
            database.close()
