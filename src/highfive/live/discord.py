"""What a campaign remembers for the Discord bot, which reaches it as `LiveCampaign.links`."""

from highfive.store.bot_links import Channel, Copy, LinkedUser, PostedBoard
from highfive.store.log.seat_log import PrivateEntry

__all__ = ["Channel", "Copy", "LinkedUser", "PostedBoard", "PrivateEntry"]
