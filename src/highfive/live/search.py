"""One search over all that a seat may see."""

import asyncio

from highfive import limits
from highfive.game.log import Entry
from highfive.game.state import Seat
from highfive.game.view.search import SearchResult, SearchResults, excerpt, search_game, words_of
from highfive.live.campaign import LiveCampaign
from highfive.store.words import told
from highfive.text import tidy

# Cards are found as cards, and the rest only say that something was changed.
_NO_STORY = ("card", "prep", "undo")


async def search(live: LiveCampaign, seat: Seat, query: str) -> SearchResults:
    query, game = tidy(query), live.game
    words = words_of(query)
    if not words:
        return SearchResults([], more=False)
    entries: list[Entry] = []
    for batch in live.log_of(seat).found(words):
        entries += (entry for entry in batch if entry.kind not in _NO_STORY)
        if len(entries) > limits.SEARCH_RESULTS:
            break
        await asyncio.sleep(0)
    story = [
        SearchResult("story", "The story", excerpt(told(entry), words), seq=entry.seq, at=entry.at)
        for entry in entries[: limits.SEARCH_RESULTS]
    ]
    found = await live.worker.run(lambda: search_game(game, seat, query))
    return SearchResults(found.results + story, found.more or len(entries) > len(story))
