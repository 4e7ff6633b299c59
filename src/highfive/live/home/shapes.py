"""What the owner is told of the campaigns. These names are part of the OpenAPI schema."""

from typing import Annotated, Literal

from msgspec import Struct

from highfive.fields import about


class ListedCampaign(Struct):
    """One of the owner's campaigns."""

    id: str
    name: str
    path: Annotated[str, about("Its pages and routes are under this. Empty for the one at `/`.")]
    heroes: list[str]
    played: Annotated[str | None, about("When it was last played. Null until it is set up.")]
    problem: Annotated[str, about("Why it cannot be opened, if it cannot.")]
    discord: Annotated[bool, about("Whether the Discord bot plays in it.")]
    no_gm: Annotated[bool, about("Whether it is played solo, or with no GM.")]


class CampaignList(Struct):
    """Every campaign in the folder, the last played first."""

    campaigns: list[ListedCampaign]
    put_away: list[ListedCampaign]
    folder: str
    bot: Annotated[
        Literal["missing", "needs_token", "ready"], about("Whether the Discord bot could start.")
    ]


class OpenedCampaign(Struct):
    """A campaign, and the ways in to it."""

    id: str
    name: str
    path: str
    gm_token: str
    join_code: str
    no_gm: Annotated[bool, about("Whether it is played solo, or with no GM.")]


class ListedBackup(Struct):
    """A whole copy of a campaign as it was."""

    id: str
    at: Annotated[str, about("When it was made, in ISO 8601.")]
    occasion: Annotated[
        Literal["start", "during", "end", "asked", "upgrade"],
        about("The start, middle or end of an evening, on request, or before an upgrade."),
    ]
