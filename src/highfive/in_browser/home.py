"""The campaigns that one browser keeps. Whoever holds the device owns them and sits at them."""

from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from highfive import limits, photos
from highfive.errors import IllegalError
from highfive.game.state import GM
from highfive.in_browser.bridge import Browser
from highfive.live.campaign import LiveCampaign
from highfive.live.home.home import Home, path_of
from highfive.live.machine import Machine
from highfive.live.worker import Runner

Role = Literal["gm", "player"]


class Entered(Struct):
    """What a page needs in order to sit at a campaign."""

    path: str
    identity: str
    """The id that pages keep their tokens and drafts under."""
    token: str | None


class BrowserHome(Home):
    def __init__(self, folder: Path, runner: Runner, browser: Browser) -> None:
        # A browser deletes all of a site's data at once, so a backup there would save nothing.
        machine = Machine(backs_up=False, shrink=partial(_shrunk, browser))
        super().__init__(folder, runner, machine=machine)

    def check_owner(self, token: str) -> None:
        """Only this site's own pages can reach its worker."""

    async def sit_at(self, campaign: str, role: Role | None) -> Entered:
        """The same token each time, as a browser that is killed may forget a new one."""
        async with self.visit(campaign) as live:
            token = None
            if role:
                token = await live.personal_token(GM if role == "gm" else await _player(live))
            return Entered(path_of(campaign), live.id, token)

    async def delete(self, campaign: str) -> None:
        """There is no folder here to take a campaign out of, and room may run out."""
        path = self._file(campaign)
        if campaign not in self.settings.read().put_away:
            raise IllegalError("Only a campaign that is put away can be deleted. Put it away.")
        self.bring_back(campaign)
        self._shelf.delete(path)


async def _player(live: LiveCampaign) -> str:
    """The id of this device's player, who joins if there is none."""
    if not live.game.players():
        await live.join("", live.invitation_key, "Player")
    return live.game.players()[0].id


async def _shrunk(browser: Browser, data: bytes) -> tuple[photos.MediaType, bytes]:
    picture = await browser.shrink(
        data, limits.PICTURE_SIDE, limits.PICTURE_PIXELS, photos.JPEG_QUALITY
    )
    if picture.outcome == "too large":
        raise photos.too_many_pixels()
    if picture.outcome == "unreadable":
        raise photos.unreadable(data, reads_heic=False)
    return picture.type, picture.data.to_bytes()
