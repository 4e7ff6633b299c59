"""The owner's routes under /api, for all the campaigns in a folder."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from typing import Annotated

from litestar import MediaType, Router, get, post
from litestar.params import FromPath
from litestar.response import Stream
from msgspec import Meta, Struct

from highfive import limits
from highfive.fields import about
from highfive.live.home.shapes import CampaignList, ListedBackup, OpenedCampaign
from highfive.live.requests import parse
from highfive.web.context import AnyRequest, body_pieces, home_of, host_of, token_of
from highfive.web.downloads import attachment, paced
from highfive.web.failures import documented

_REFUSALS = documented(400, 401, 404, 409, 503)
CampaignId = FromPath[str]


class CampaignName(Struct, forbid_unknown_fields=True):
    """What to call a campaign."""

    name: Annotated[str, Meta(max_length=limits.LABEL)]


class RestoreRequest(Struct, forbid_unknown_fields=True):
    """Which backup to make a campaign from."""

    backup: Annotated[str, Meta(max_length=limits.LABEL), about("Its id.")]


class BotRequest(Struct, forbid_unknown_fields=True):
    """Whether the Discord bot is to play in a campaign."""

    on: bool = True
    token: Annotated[str, Meta(max_length=1_000), about("Left out, the saved one is used.")] = ""


class BackupList(Struct):
    """A campaign's backups, newest first."""

    backups: list[ListedBackup]


class Done(Struct):
    """There is nothing to tell."""


@get("/campaigns", responses=_REFUSALS)
async def campaigns(request: AnyRequest) -> CampaignList:
    """For the owner: every campaign."""
    return await home_of(request).listing()


@post("/campaigns", status_code=200, responses=_REFUSALS, opt={"takes": [CampaignName]})
async def make_campaign(request: AnyRequest) -> OpenedCampaign:
    """For the owner: make a campaign."""
    return await home_of(request).make(parse(await request.body(), CampaignName).name)


@post("/campaigns/import", status_code=200, responses=_REFUSALS, request_max_body_size=None)
async def import_campaign(request: AnyRequest) -> OpenedCampaign:
    """For the owner: make a campaign from the bytes of an export, or of a campaign's file."""
    return await home_of(request).take_in(body_pieces(request, limits.IMPORTED_BYTES, "A file"))


@post("/campaigns/{campaign:str}/open", status_code=200, responses=_REFUSALS)
async def open_campaign(request: AnyRequest, campaign: CampaignId) -> OpenedCampaign:
    """For the owner: a new GM token for a campaign."""
    return await home_of(request).enter(campaign)


@post(
    "/campaigns/{campaign:str}/rename",
    status_code=200,
    responses=_REFUSALS,
    opt={"takes": [CampaignName]},
)
async def rename_campaign(request: AnyRequest, campaign: CampaignId) -> Done:
    """For the owner: rename a campaign. Its id and its path stay."""
    await home_of(request).rename(campaign, parse(await request.body(), CampaignName).name)
    return Done()


@post("/campaigns/{campaign:str}/copy", status_code=200, responses=_REFUSALS)
async def copy_campaign(request: AnyRequest, campaign: CampaignId) -> OpenedCampaign:
    """For the owner: make a copy, with its own join code."""
    return await home_of(request).copy(campaign)


@get("/campaigns/{campaign:str}/export", responses=_REFUSALS)
async def export_campaign(request: AnyRequest, campaign: CampaignId) -> Stream:
    """For the owner: a campaign's export. Of a damaged one, all that can be read."""
    held = AsyncExitStack()
    chunks = await held.enter_async_context(home_of(request).export(campaign))

    async def pages() -> AsyncIterator[bytes]:
        async with held:
            async for page in paced(chunks):
                yield page

    return attachment(pages(), "campaign.json", MediaType.JSON)


@post("/campaigns/{campaign:str}/put-away", status_code=200, responses=_REFUSALS)
async def put_away_campaign(request: AnyRequest, campaign: CampaignId) -> Done:
    """For the owner: take a campaign off the list and out of play. Nothing is deleted."""
    await home_of(request).put_away(campaign)
    return Done()


@post("/campaigns/{campaign:str}/bring-back", status_code=200, responses=_REFUSALS)
async def bring_back_campaign(request: AnyRequest, campaign: CampaignId) -> Done:
    """For the owner: bring back a campaign that was put away, with all its seats."""
    home_of(request).bring_back(campaign)
    return Done()


@get("/campaigns/{campaign:str}/backups", responses=_REFUSALS)
async def campaign_backups(request: AnyRequest, campaign: CampaignId) -> BackupList:
    """For the owner: a campaign's backups."""
    return BackupList(home_of(request).backups(campaign))


@post("/campaigns/{campaign:str}/backups", status_code=200, responses=_REFUSALS)
async def back_up_campaign(request: AnyRequest, campaign: CampaignId) -> ListedBackup:
    """For the owner: make a backup now."""
    return await home_of(request).back_up(campaign)


@post(
    "/campaigns/{campaign:str}/restore",
    status_code=200,
    responses=_REFUSALS,
    opt={"takes": [RestoreRequest]},
)
async def restore_campaign(request: AnyRequest, campaign: CampaignId) -> OpenedCampaign:
    """For the owner: make a new campaign from a backup. The old one stays as it is."""
    asked = parse(await request.body(), RestoreRequest)
    return await home_of(request).restore(campaign, asked.backup)


@post(
    "/campaigns/{campaign:str}/discord",
    status_code=200,
    responses=_REFUSALS,
    opt={"takes": [BotRequest]},
)
async def campaign_discord(request: AnyRequest, campaign: CampaignId) -> Done:
    """For the owner: move the one Discord bot to this campaign, or stop it there."""
    home, asked = home_of(request), parse(await request.body(), BotRequest)
    await (home.start_bot(campaign, asked.token) if asked.on else home.stop_bot(campaign))
    return Done()


@post("/owner/revoke", status_code=200, responses=_REFUSALS)
async def revoke_owner_tokens(request: AnyRequest) -> Done:
    """For the owner: end every owner's token but this one."""
    home_of(request).settings.revoke_other_tokens(token_of(request))
    return Done()


@post("/quit", status_code=200, responses=_REFUSALS)
async def quit_(request: AnyRequest) -> Done:
    """For the owner: back up what was played, and stop the server."""
    host_of(request).quit()
    return Done()


async def _check_owner(request: AnyRequest) -> None:
    home_of(request).check_owner(token_of(request))


router = Router(
    "/api",
    route_handlers=[
        campaigns,
        make_campaign,
        import_campaign,
        open_campaign,
        rename_campaign,
        copy_campaign,
        export_campaign,
        put_away_campaign,
        bring_back_campaign,
        campaign_backups,
        back_up_campaign,
        restore_campaign,
        campaign_discord,
        revoke_owner_tokens,
        quit_,
    ],
    before_request=_check_owner,
    security=[{"token": []}],
)
