"""The pages behind nginx, under a sub-path, with the stream held back."""

import pytest

from tests.browser.driver import HOST, LAPTOP
from tests.browser.nginx import SUB_PATH, free_port, nginx
from tests.server import SEEDED, Server

POLL_MS = 2000
# Notes what the page has read of its stream, in `released`.
WATCH_THE_STREAM = """{
  const real = fetch;
  window.fetch = async (path, init) => {
    if (path !== "api/changes") return real(path, init);
    window.released = "";
    const response = await real(path, init);
    const noting = new TransformStream({
      transform(bytes, reader) {
        reader.enqueue(bytes);
        window.released += new TextDecoder().decode(bytes);
      },
    });
    return new Response(response.body.pipeThrough(noting), response);
  };
}"""


@pytest.fixture
def buffer():
    return "4k"  # nginx's default


@pytest.fixture
def server(browser, buffer, tmp_path):
    """Its `public` address leads through the proxy, while its seats go straight to it."""
    port = free_port()
    public = f"http://{HOST}:{port}{SUB_PATH}"
    with (
        Server(tmp_path / "game.highfive", "--url", public, prelude=SEEDED.format(5)) as table,
        nginx(tmp_path, port, table.url, buffer),
    ):
        table.public = public
        table.gm.act("set_up", party="superhero")
        yield table


@pytest.mark.parametrize(
    ("buffer", "lets_some_through"), [("1k", True), ("64k", False)], ids=["lumps", "nothing"]
)
def test_a_roll_arrives_with_the_next_poll(server, visit, lets_some_through):
    """The page's clock moves only when it is told to, so a slow machine changes nothing."""
    ann = visit(server.links["join_url"]).join("Ann")
    ann.tap("Nightjar")
    page = ann.page
    page.add_init_script(WATCH_THE_STREAM)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    page.wait_for_function("() => window.released !== undefined")
    if lets_some_through:
        page.wait_for_function("() => window.released.length > 0")
    assert "\n\n" not in page.evaluate("released"), "the proxy let a whole event through"

    server.gm.act("roll", label="Thunder")
    page.clock.run_for(POLL_MS)
    ann.sees("Thunder")
    whole_events, _, _ = page.evaluate("released").rpartition("\n\n")
    assert "Thunder" not in whole_events
    assert "Connection lost" not in page.inner_text("body")
    page.goto("about:blank")


def test_every_page_works_under_the_sub_path(server, visit):
    """Nothing is served outside it, and a request that fails is an error that fails the test."""
    gm = visit(f"{server.public}/gm/#token={server.gm.token}", LAPTOP)
    gm.sees(server.public.removeprefix("http://"))
    ann = visit(server.links["join_url"]).join("Ann")
    ann.tap("Nightjar")
    gm.sees("Ann plays Nightjar")
    gm.tap("Call a roll")
    gm.tap("Notice")
    gm.tap("Call it")
    ann.tap("Roll Notice")
    gm.sees("1 of 1 answered")
    gm.tap("More")
    gm.click(gm.scope.get_by_text("Download, secrets"))
    with gm.page.expect_download() as download:
        gm.tap("The whole campaign")
    assert b"Nightjar" in download.value.path().read_bytes()

    gm.page.goto(f"{server.public}/lab/")
    gm.button("Fantasy example").click()
    gm.page.get_by_text("Nearest to 80%").first.wait_for(state="attached", timeout=60_000)
    gm.page.get_by_text("Change any rule").click()
    gm.page.get_by_role("combobox", name="Doubles").select_option("plain")
    gm.button("Play by these rules").click()
    gm.sees("House rules", "dialog")
    for person in (gm, ann):
        assert person.page.url.startswith(f"{server.public}/")
        person.page.goto("about:blank")
