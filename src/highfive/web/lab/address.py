"""A question in an address, which must get through a proxy however long the sheets are."""

import base64
import zlib
from collections.abc import Mapping
from urllib.parse import urlencode

import msgspec

from highfive import limits
from highfive.live.lab.rule_fields import FieldError

PACKED = "q"


def address_of(fields: Mapping[str, str], page: str = "lab") -> str:
    """A question's address within the site. It is readable while short, and otherwise packed."""
    if not fields:
        return page
    readable = f"{page}?{urlencode(fields)}"
    if len(readable) <= limits.LAB_ADDRESS:
        return readable
    packed = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(fields), 9))
    query = f"{PACKED}={packed.decode().rstrip('=')}"
    if len(f"{page}?{query}") <= limits.LAB_ADDRESS:
        return f"{page}?{query}"
    # A browser sends no fragment to a server. The page's script posts it instead.
    return f"{page}#{query}"


def unpacked(sent: dict[str, str]) -> dict[str, str]:
    """The fields that were sent, with those of a packed link in place of it."""
    if not sent.get(PACKED):
        return sent
    try:
        data = base64.urlsafe_b64decode(sent[PACKED] + "==")
        # Whatever is cut off at the limit is no longer JSON, and so is refused.
        text = zlib.decompressobj().decompress(data, limits.LAB_BYTES)
        return sent | msgspec.json.decode(text, type=dict[str, str])
    except (ValueError, zlib.error, msgspec.DecodeError):
        cause = "it is damaged or was cut short. Ask for it again, and copy all of it."
        raise FieldError("link", "This link", cause) from None
