"""The lab's routes. A question comes in the address or, since it may be long, as a posted form.

The lab is a plain form that the server draws, and it works with no script. The script in static/lab
posts the form to `parts/form`, and gets it back with the quick answers. It then asks for each slow
part whose fingerprint has changed.
"""

from collections.abc import Callable, Collection
from urllib.parse import parse_qsl

from litestar import HttpMethod, MediaType, Response, Router, get, post, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from highfive import limits
from highfive.errors import LimitError
from highfive.live.lab import fight
from highfive.live.lab.downloads import DOWNLOADS
from highfive.live.lab.question import Question
from highfive.live.lab.rule_fields import FieldError
from highfive.live.lab.taps import Submission, submission_of
from highfive.live.worker import Worker
from highfive.web.context import AnyRequest, site_of
from highfive.web.lab import address, page

_MOST_FIELDS = 200
_PUBLISHED = "house-rules.html"


async def _opened(request: AnyRequest) -> str:
    """A link is answered with its fight's odds, and does not wait for any search."""
    return await _page(request, site_of(request).lab.odds, ["odds"])


opened = get("/", media_type=MediaType.HTML)(_opened)
front_page = get("/", media_type=MediaType.HTML)(_opened)
"""The same page at the root, for a site where the lab runs alone."""


@post("/", status_code=200, media_type=MediaType.HTML)
async def submitted(request: AnyRequest) -> str:
    """The page with every answer at once, for a browser with no script."""
    return await _page(request, site_of(request).lab.searches, fight.PARTS)


@post("/parts/{name:str}", status_code=200, media_type=MediaType.HTML)
async def part(request: AnyRequest, name: FromPath[str]) -> str:
    """For the script: `form` is the page with its quick answers, and any other is one slow one."""
    workers = site_of(request).lab
    if name == "form":
        return await _page(request, workers.form, [])
    if name not in fight.PARTS:
        raise NotFoundException
    worker = workers.odds if name == "odds" else workers.searches
    return await _answer(
        request, worker, lambda submission: page.draw_part(name, submission.question)
    )


@route(f"/{_PUBLISHED}", http_method=[HttpMethod.GET, HttpMethod.POST], status_code=200)
async def published(request: AnyRequest) -> Response[str]:
    """The question's rules as a page. `author` and `text` are no part of a question."""
    sent = await _sent(request)

    def make() -> str:
        from highfive.publishing.page import publish  # The browser edition fetches it now.

        fields, rules = _fields_in(sent), _accepted(_submission_in(sent)).after
        return publish(rules, fields.get("text", ""), author=fields.get("author", ""))

    return _attachment(_PUBLISHED, await site_of(request).lab.searches.run(make), MediaType.HTML)


@route("/{name:str}", http_method=[HttpMethod.GET, HttpMethod.POST], status_code=200)
async def download(request: AnyRequest, name: FromPath[str]) -> Response[str]:
    if name not in DOWNLOADS:
        raise NotFoundException
    wanted, workers = DOWNLOADS[name], site_of(request).lab
    worker = workers.searches if wanted.slow else workers.form
    text = await _answer(request, worker, lambda submission: wanted.make(_accepted(submission)))
    return _attachment(name, text, wanted.media_type)


router = Router(
    "/lab",
    route_handlers=[opened, submitted, part, published, download],
    request_max_body_size=limits.LAB_BYTES,
    include_in_schema=False,
)


async def _page(request: AnyRequest, worker: Worker, parts: Collection[str]) -> str:
    site = site_of(request)
    return await _answer(request, worker, lambda submission: page.draw(submission, site, parts))


async def _answer(request: AnyRequest, worker: Worker, make: Callable[[Submission], str]) -> str:
    """Have a worker answer a request. It reads the question too, so that no table waits."""
    sent = await _sent(request)
    return await worker.run(lambda: make(_submission_in(sent)))


async def _sent(request: AnyRequest) -> bytes:
    return await request.body() if request.method == "POST" else request.scope["query_string"]


def _attachment(name: str, text: str, media_type: str) -> Response[str]:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type=media_type, headers=headers)


def _accepted(submission: Submission) -> Question:
    if submission.refusal:
        raise submission.refusal
    return submission.question


def _fields_in(sent: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(sent.decode(errors="replace"), max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise LimitError("That has more fields than the lab's form. Open /lab afresh.") from None


def _submission_in(sent: bytes) -> Submission:
    fields = _fields_in(sent)
    try:
        return submission_of(address.unpacked(fields))
    except FieldError as refusal:
        return Submission(Question(fields), refusal)
