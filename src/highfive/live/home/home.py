"""What the owner can do with a folder of campaigns, and how a join code finds one."""

import asyncio
import logging
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path

from highfive import limits
from highfive.errors import (
    DamagedError,
    HighFiveError,
    IllegalError,
    LimitError,
    StoreError,
    TokenError,
)
from highfive.game.errors import ForbiddenError
from highfive.live.campaign import LiveCampaign
from highfive.live.home.discord import BotProgram, HomeBot
from highfive.live.home.shapes import CampaignList, ListedBackup, ListedCampaign, OpenedCampaign
from highfive.live.home.tables import OpenTables
from highfive.live.machine import SERVER, Machine
from highfive.live.rates import CodeGuesses
from highfive.live.worker import Runner, Worker, in_background
from highfive.rules.edition import Edition
from highfive.store import backups
from highfive.store.database import Database
from highfive.store.explain import explained
from highfive.store.export.writing import export_chunks
from highfive.store.home.settings import SettingsFile
from highfive.store.home.shelf import USUAL, USUAL_NAME, Shelf, Summary, check_is_there
from highfive.store.journal import Journal
from highfive.store.seats import WRONG_CODE, matches_code
from highfive.text import shortened, tidy

__all__ = ["UNDER", "USUAL", "Home", "NoCampaignError", "PutAwayError", "path_of"]

UNDER = "/c/"


class NoCampaignError(HighFiveError):
    """No campaign in the folder has that id."""

    code = "no_campaign"


class PutAwayError(IllegalError):
    """The owner has put the campaign away."""

    code = "closed"

    def __init__(self) -> None:
        super().__init__("That campaign is put away. Its owner can bring it back.")


def path_of(campaign: str) -> str:
    """Where a campaign's pages and routes are."""
    return "" if campaign == USUAL else UNDER + campaign


class Home:
    """Use it from the event loop only, inside `running`."""

    def __init__(
        self, folder: Path, runner: Runner, bot: BotProgram | None = None, machine: Machine = SERVER
    ) -> None:
        self._shelf, self.settings = Shelf(folder), SettingsFile(folder)
        self.tables = OpenTables(runner, machine, self._file_to_play)
        self.bot = HomeBot(bot, self.tables)
        self._worker = Worker(runner)
        self._guesses = CodeGuesses("Too many wrong join codes.")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The caller keeps other servers out of the folder."""
        self._shelf.clear_workrooms()
        try:
            async with in_background(self.tables.close_idle_ones()):
                yield
        finally:
            await self.bot.stop()
            await self.tables.close_all()

    @asynccontextmanager
    async def visit(self, campaign: str) -> AsyncIterator[LiveCampaign]:
        """As `OpenTables.visit`. Damage that opening finds is kept for the home page."""
        async with AsyncExitStack() as stack:
            try:
                live = await stack.enter_async_context(self.tables.visit(campaign))
            except DamagedError as error:
                self._shelf.note_problem(self._file(campaign), str(error))
                raise
            yield live

    async def open_usual(self, rules: Edition | None) -> None:
        """Open the campaign at `/`, making it under these rules if it is new."""
        self._check_not_put_away(USUAL)
        path = self._shelf.folder / USUAL_NAME
        try:
            await self.tables.open(USUAL, path, rules)
        except DamagedError as error:
            self._shelf.note_problem(path, str(error))
            raise

    async def resume_bot(self) -> None:
        """Start the bot if the owner left it running. Nothing here stops the server."""
        if campaign := self.settings.read().discord:
            try:
                await self.bot.play_in(campaign)
            except HighFiveError as error:
                logging.getLogger("highfive").warning("The Discord bot did not start. %s", error)

    def check_owner(self, token: str) -> None:
        if not self.settings.is_owner(token):
            raise TokenError(
                "Only the owner's link opens the campaigns. Start High Five again to get one."
            )

    def ids(self) -> list[str]:
        return list(self._shelf.files())

    async def only_new_campaign(self) -> str | None:
        """On a first run, the id of the one campaign there is, which has yet to be set up."""
        if self.ids() != [USUAL] or USUAL in self.settings.read().put_away:
            return None
        summary = (await self._summaries())[USUAL]
        return None if summary.played or summary.problem else USUAL

    async def find(self, sender: str, code: str) -> str:
        """The id of the campaign with this join code or identity. Misses count for `sender`."""
        with self._guesses.attempt(sender):
            found = [
                campaign
                for campaign, each in (await self._summaries()).items()
                if each.code and (matches_code(code, each.code) or code == each.identity)
            ]
            if not found:
                raise ForbiddenError(WRONG_CODE)
        put_away = self.settings.read().put_away
        in_play = [campaign for campaign in found if campaign not in put_away]
        if not in_play:
            raise PutAwayError
        if len(in_play) > 1:
            raise IllegalError("Two campaigns here have that code. Ask the GM to change it.")
        return in_play[0]

    async def listing(self) -> CampaignList:
        listed = [
            ListedCampaign(
                campaign,
                each.name,
                path_of(campaign),
                list(each.heroes),
                each.played,
                each.problem,
                discord=campaign == self.bot.campaign,
                no_gm=each.no_gm,
            )
            for campaign, each in (await self._summaries()).items()
        ]
        # Those that are new or damaged come first, as they want the owner's attention.
        listed.sort(key=lambda each: (each.played is None, each.played or ""), reverse=True)
        put_away, program = self.settings.read().put_away, self.bot.program
        return CampaignList(
            [each for each in listed if each.id not in put_away],
            [each for each in listed if each.id in put_away],
            str(self._shelf.folder),
            bot=("ready" if program.has_token() else "needs_token") if program else "missing",
        )

    async def enter(self, campaign: str) -> OpenedCampaign:
        """Give the owner the GM's seat."""
        async with self.visit(campaign) as live:
            token = await live.mint_gm_token()
            name, path = live.game.setup.name, path_of(campaign)
            no_gm = live.game.running.players_rule
            return OpenedCampaign(campaign, name, path, token, live.join_code, no_gm)

    async def make(self, name: str) -> OpenedCampaign:
        return await self._add(partial(self._shelf.add_new, _checked_name(name)))

    async def rename(self, campaign: str, name: str) -> None:
        async with self.visit(campaign) as live:
            await live.rename(_checked_name(name))

    async def copy(self, campaign: str) -> OpenedCampaign:
        backup = await self.back_up(campaign)
        source = backups.find_backup(self._file(campaign), backup.id).path
        return await self._add(partial(self._shelf.add_copy, source, partial(_marked, "copy")))

    async def take_in(self, pieces: AsyncIterable[bytes]) -> OpenedCampaign:
        """Make a campaign from the bytes of an export, or of a campaign's file."""
        with self._shelf.workroom() as room:
            source = room / "That file"
            with explained(source), source.open("wb") as file:
                async for piece in pieces:
                    file.write(piece)
            try:
                return await self._add(partial(self._shelf.add_copy, source))
            except HighFiveError as error:
                # Where we held the file means nothing to whoever sent it.
                raise HighFiveError(str(error).replace(tidy(str(source)), source.name)) from None

    @asynccontextmanager
    async def export(self, campaign: str) -> AsyncIterator[Iterator[bytes]]:
        """Also of a campaign that is put away, and all that can be read of a damaged one."""
        path = self._file(campaign)
        async with AsyncExitStack() as stack:
            try:
                chunks = (await stack.enter_async_context(self.visit(campaign))).files.export()
            except (StoreError, PutAwayError):
                database = stack.enter_context(closing(Database.open_to_read(path)))
                chunks = export_chunks(Journal(database))
            yield chunks

    async def put_away(self, campaign: str) -> None:
        """Take it off the list and out of play. Its file and its backups stay as they are."""
        self._file(campaign)
        await self.stop_bot(campaign)
        with self.settings.editing() as settings:
            settings.put_away = sorted({*settings.put_away, campaign})
        await self.tables.close(campaign)

    def bring_back(self, campaign: str) -> None:
        self._file(campaign)
        with self.settings.editing() as settings:
            settings.put_away = [each for each in settings.put_away if each != campaign]

    async def start_bot(self, campaign: str, token: str) -> None:
        await self.bot.play_in(campaign, token)
        with self.settings.editing() as settings:
            settings.discord = campaign

    async def stop_bot(self, campaign: str) -> None:
        if self.bot.campaign == campaign:
            await self.bot.stop()
        with self.settings.editing() as settings:
            if settings.discord == campaign:
                settings.discord = None

    def backups(self, campaign: str) -> list[ListedBackup]:
        return [_listed(backup) for backup in backups.backups_of(self._file(campaign))]

    async def back_up(self, campaign: str) -> ListedBackup:
        async with self.visit(campaign) as live:
            return _listed(await live.backups.make("asked"))

    async def restore(self, campaign: str, backup_id: str) -> OpenedCampaign:
        """Make a new campaign from a backup. Nothing is overwritten."""
        backup = backups.find_backup(self._file(campaign), backup_id)
        renamed = partial(_marked, f"as of {backup.at.astimezone():%Y-%m-%d %H:%M}")
        return await self._add(partial(self._shelf.add_copy, backup.path, renamed))

    async def _add(self, add: Callable[[], str]) -> OpenedCampaign:
        if len(self._shelf.files()) >= limits.CAMPAIGNS:
            raise LimitError(
                f"A folder holds at most {limits.CAMPAIGNS:,} campaigns. Move some out of it."
            )
        return await self.enter(await self._worker.run(add))

    async def _summaries(self) -> dict[str, Summary]:
        summaries = {}
        for campaign, path in self._shelf.files().items():
            async with self.tables.as_it_is(campaign) as live:
                summaries[campaign] = _summary_of_open(live) if live else self._shelf.summary(path)
            await asyncio.sleep(0)
        return summaries

    def _file(self, campaign: str) -> Path:
        path = self._shelf.files().get(campaign)
        if path is None:
            raise NoCampaignError("There is no such campaign here. Check the link.")
        return path

    def _file_to_play(self, campaign: str) -> Path:
        path = self._file(campaign)
        self._check_not_put_away(campaign)
        check_is_there(path)
        return path

    def _check_not_put_away(self, campaign: str) -> None:
        if campaign in self.settings.read().put_away:
            raise PutAwayError


def _summary_of_open(live: LiveCampaign) -> Summary:
    try:
        return live.summary()
    except StoreError as error:
        return Summary(live.game.setup.name, problem=str(error))


def _listed(backup: backups.Backup) -> ListedBackup:
    return ListedBackup(backup.id, backup.at.isoformat(), backup.occasion)


def _checked_name(typed: str) -> str:
    if not tidy(typed):
        raise HighFiveError("A campaign needs a name. Type one.")
    return tidy(typed)


def _marked(mark: str, name: str) -> str:
    ending = f" ({mark})"
    return shortened(name, limits.LABEL - len(ending)) + ending
