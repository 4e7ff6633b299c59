"""Linking a channel to the campaign, and taking a seat in it."""

import discord

from highfive.bot import markup
from highfive.bot.posts import Post
from highfive.bot.presses import PanelState
from highfive.bot.relay import permissions_to_post
from highfive.bot.visit import TAKE_A_SEAT, Visit
from highfive.errors import IllegalError
from highfive.game.state import EVERY_PLAYER, GM
from highfive.live.discord import Channel
from highfive.text import tidy
from highfive.wording import bot as words
from highfive.wording import bot_status


async def link(visit: Visit, code: str) -> None:
    """The channel gets the game from here on, and nothing of its past."""
    live, place = visit.live, visit.interaction.channel
    if not isinstance(place, discord.abc.GuildChannel | discord.Thread):
        raise IllegalError(words.LINK_IN_A_SERVER)
    live.bot.check_code(str(visit.user_id), code)
    name, allowed = tidy(place.name), visit.interaction.app_permissions
    needed = permissions_to_post(in_thread=isinstance(place, discord.Thread))
    if missing := [each for each in needed if not getattr(allowed, each)]:
        raise IllegalError(words.link_again(bot_status.lacks(missing, name)))
    told = live.log_of(EVERY_PLAYER).last_seq()
    live.bot.link(Channel(place.id, name, told, last_board=visit.interaction.id))
    if not allowed.attach_files:
        live.bot.mention(bot_status.no_pictures(name))
    await visit.announce(Post(markup.escaped(words.linked(live.game.setup.name)), [TAKE_A_SEAT]))


async def join(visit: Visit, name: str = "") -> None:
    visit.check_at_table()
    await visit.acknowledge()
    name = name or visit.interaction.user.display_name
    await visit.live.join_from_discord(visit.user_id, name)
    await visit.show_panel(PanelState(), [markup.escaped(words.seated(visit.seat().name))])


async def take_gm_seat(visit: Visit, code: str) -> None:
    visit.check_at_table()
    await visit.acknowledge()
    live, user = visit.live, visit.interaction.user
    before = live.links.user(user.id)
    live.bot.give_gm_seat(user.id, words.discord_name(tidy(user.display_name), user.name), code)
    told = [words.SEATED_AS_GM]
    if before and before.seat != GM:
        told.append(words.seat_left(live.seat(before.seat).name))
    await visit.show_panel(PanelState(), [markup.escaped(line) for line in told])
