"""How refusals reach a client: a status, and JSON whose `error` gives the cause and the fix."""

import logging
import re
from http import HTTPStatus
from typing import Annotated, Any

from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException
from litestar.openapi import ResponseSpec
from litestar.params import ParameterKwarg
from msgspec import Struct

from highfive import jargon, limits
from highfive.errors import HighFiveError, IllegalError, SheetError, StoreError, TokenError
from highfive.fields import about
from highfive.game.errors import ForbiddenError
from highfive.live.home.home import NoCampaignError
from highfive.live.rates import TooFastError
from highfive.web.context import TooLargeError, site_of

_STATUSES = {
    TokenError: 401,
    ForbiddenError: 403,
    NoCampaignError: 404,
    IllegalError: 409,
    TooLargeError: 413,
    TooFastError: 429,
    StoreError: 503,
}
_CODES = {404: "no_route", 405: "no_route", 413: "limit", 500: "fault"}
_NO_TABLE = "Only the lab runs here, at /lab. For a table, run `highfive serve`."
_ADVICE = {
    404: "There is nothing at this address. The table is at /, and the lab at /lab.",
    405: "This address does not take that method. Use one that the `Allow` header lists.",
    413: f"The request is too large: most are at most {limits.REQUEST_BYTES:,} bytes. Send less.",
    500: "The server met a fault of its own, and changed nothing. Its log has the details.",
}


class Failure(Struct, omit_defaults=True):
    """A refusal. Nothing was changed."""

    error: Annotated[str, about("The cause and the fix, for people.")]
    code: Annotated[str, about("A short fixed word, for programs. docs/api.md lists them.")]
    line: Annotated[int | None, about("The line of a sheet that is at fault.")] = None
    fix: Annotated[str | None, about("A whole line to put in its place.")] = None


def documented(*statuses: int) -> dict[int, ResponseSpec]:
    return {
        status: ResponseSpec(
            Failure, description=HTTPStatus(status).phrase, generate_examples=False
        )
        for status in statuses
    }


def status_of(error: HighFiveError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Failure]:
    site, headers = site_of(request), {}
    if isinstance(error, HighFiveError):
        status, message, code = status_of(error), str(error), error.code
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, dict(error.headers or {})
        message = _ADVICE.get(status) or _what_is_wrong(request, error)
        if status == 404 and not (site.live or site.home):
            message = _NO_TABLE
        code = _CODES.get(status, HighFiveError.code)
    else:
        status, message, code = 500, _ADVICE[500], _CODES[500]
        logging.getLogger("highfive").error("A request failed", exc_info=error)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
        headers["Campaign"] = site.live.id if site.live else ""
    if isinstance(error, TooFastError):
        headers["Retry-After"] = str(error.seconds)
    failure = Failure(message, code)
    if isinstance(error, SheetError):
        failure.line, failure.fix = error.line, error.fix
    return Response(failure, status_code=status, headers=headers, media_type=MediaType.JSON)


def _what_is_wrong(request: Request[Any, Any, Any], error: HTTPException) -> str:
    """Our words for a request that Litestar refused, which is usually for its parameters."""
    if found := re.match(r"Missing required \w+ parameter '([\w-]+)'", error.detail):
        return jargon.missing(found[1], "the request").sentences()
    if not isinstance(error.extra, list):
        return "The request cannot be read. Check its address and headers, and send it again."
    problems = (
        jargon.invalid(each["message"], jargon.subject(_name_as_sent(request, each["key"])))
        for each in error.extra
    )
    return " ".join(problem.sentences() for problem in problems)


def _name_as_sent(request: Request[Any, Any, Any], argument: str) -> str:
    """Litestar names a route's argument, which a client may know by another name."""
    parameter = request.route_handler.parsed_fn_signature.parameters.get(argument)
    if parameter and isinstance(parameter.kwarg_definition, ParameterKwarg):
        return parameter.kwarg_definition.name or argument
    return argument
