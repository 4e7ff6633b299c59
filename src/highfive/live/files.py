"""What a running campaign gives out to be kept: its export, its log and its recaps.

Each comes in pieces that are read as they are asked for, so that play can go on between them.
"""

import asyncio
from collections.abc import Iterator
from datetime import tzinfo

from highfive.game.state import EVERY_PLAYER, Seat
from highfive.game.view.shapes import Recap, RecapLine
from highfive.store.campaign import Campaign
from highfive.store.export.writing import export_chunks
from highfive.store.log import transcript
from highfive.store.log.recap import Evening


class CampaignFiles:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def export(self) -> Iterator[bytes]:
        return export_chunks(self._campaign.journal)

    def log_markdown(self, seat: Seat, zone: tzinfo | None) -> Iterator[str]:
        entries = self._campaign.log_of(seat).all_entries()
        return transcript.markdown(self._campaign.game.setup.name, entries, zone)

    def log_csv(self, seat: Seat, zone: tzinfo | None) -> Iterator[str]:
        return transcript.csv(self._campaign.log_of(seat).all_entries(), zone)

    async def recap(self, seat: Seat, seq: int | None) -> Recap:
        """The evening of entry `seq`. The GM's is what every player saw, to be read out."""
        log = self._campaign.log_of(EVERY_PLAYER if seat.gm else seat)
        evening = Evening(log, seq, self._campaign.clock())
        lines: list[RecapLine] = []
        for page in evening.pages():
            lines += page
            await asyncio.sleep(0)
        return evening.recap(lines)

    async def recap_markdown(
        self, seat: Seat, seq: int | None, zone: tzinfo | None
    ) -> Iterator[str]:
        recap = await self.recap(seat, seq)
        return transcript.recap_markdown(self._campaign.game.setup.name, recap, zone)
