"""The home page and far-away players, with no terminal in sight."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import HOST, LAPTOP
from tests.browser.nginx import club_nginx, free_port, nginx
from tests.server import HomeServer

LONG = "The Very Long and Winding Chronicle of the Salt Marshes <b>&</b> Their Eels"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def server(browser, tmp_path, request, port):
    """It has no cloudflared on its PATH."""
    places = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    public = ["--url", f"http://{HOST}:{port}"] if "club" in request.node.name else []
    with HomeServer(tmp_path / "home", *public, env=os.environ | places) as running:
        yield running


def card(owner, name):
    return owner.page.get_by_role("region", name=name, exact=True)


def more(owner, name):
    owner.click(card(owner, name).get_by_role("button", name="More"))


def played(server, name):
    campaign = server.ask("campaigns", name=name)
    server.gm_of(campaign).act("set_up", party="fantasy")
    return campaign


def test_from_a_first_run_to_a_second_campaign_and_quit(server, visit, inspect):
    (usual,) = server.owner.get("/api/campaigns")["campaigns"]
    gm = visit(f"{server.links['home_url']}&open={usual['id']}", LAPTOP)
    gm.sees("A new campaign")
    assert gm.page.get_by_label("Rules").locator("option").all_inner_texts() == [
        "High Five",
        "Five by Five",
    ]
    inspect(gm, "first-run")
    gm.tap("Open the table")
    gm.tap("More", exact=True)
    gm.page.get_by_role("link", name="Your campaigns").click()
    gm.sees("Nightjar, Brickhouse")

    gm.tap("New campaign")
    gm.fill("Its name", LONG)
    gm.button("Make it").dblclick()
    gm.sees("Players, scan this")
    gm.choose("Rules", "Five by Five")
    gm.tap("Open the table")
    assert gm.page.locator("b.address").inner_text() == f"{server.url}/join"
    code = gm.page.locator("span.code").inner_text()
    assert server.names() == ["Our campaign", LONG]

    ann = visit(server.url)
    ann.fill("Your name", "Ann")
    ann.fill("The code", code.lower())
    ann.button("Join").click()
    ann.sees(LONG, "h1")
    ann.tap("Nightjar")
    ann.page.goto(server.url.replace("127.0.0.1", HOST) + "/join")
    ann.fill("Your name", "Ann")
    ann.fill("The code", code)
    ann.button("Join").click()
    ann.sees("Nightjar", "main h2")
    gm.sees("Players (1)")

    gm.page.go_back()
    gm.sees(LONG)
    inspect(gm, "home")
    gm.resize(320, 568)
    inspect(gm, "home-small")
    ann.page.close()
    gm.tap("Quit")
    gm.tap("Quit now")
    gm.sees("High Five has quit")
    assert server.process.wait(10) == 0


def test_what_the_owner_can_do_with_a_campaign(server, visit, inspect, tmp_path):
    played(server, "Pirates")
    owner = visit(server.links["home_url"], LAPTOP)
    more(owner, "Pirates")
    inspect(owner, "more")
    with owner.page.expect_download() as saved:
        owner.tap("Download")
    saved.value.save_as(tmp_path / "saved.json")
    owner.fill("Its name", "Sea dogs")
    owner.tap("Rename")
    more(owner, "Sea dogs")
    owner.tap("Make a copy")
    owner.sees("Sea dogs (copy) is ready")
    owner.tap("Close")

    (tmp_path / "list.txt").write_text("Eggs, milk")
    owner.tap("Open a file")
    owner.scope.get_by_label("A downloaded").set_input_files(tmp_path / "list.txt")
    owner.sees("That file is not a whole campaign", "dialog")
    owner.scope.get_by_label("A downloaded").set_input_files(tmp_path / "saved.json")
    expect(card(owner, "Pirates")).to_contain_text("Dame Oriel")
    owner.sees("Pirates is ready")
    inspect(owner, "added")
    owner.tap("Close")

    more(owner, "Sea dogs")
    owner.tap("Backups")
    owner.tap("Back up now")
    owner.sees("When you asked", "dialog >> nth=-1")
    inspect(owner, "backups")
    owner.tap("Restore")
    owner.sees(re.compile(r"Sea dogs \(as of 20.*\) is ready"))
    owner.tap("Close")

    more(owner, "Pirates")
    owner.tap("Discord")
    owner.fill("The bot’s token", "ab" * 32)
    owner.tap("Start the bot here")
    owner.sees("Public Key", "dialog >> nth=-1")
    inspect(owner, "discord")
    owner.tap("Close")
    owner.tap("Put away")
    owner.tap("Put it away")
    expect(card(owner, "Pirates")).to_have_count(0)
    owner.click(owner.page.get_by_text("Put away (1)"))
    owner.tap("Bring back")
    owner.click(card(owner, "Pirates").get_by_role("button", name="Continue"))
    owner.sees("Players, scan this")
    owner.expect_errors("400")

    stranger = visit(f"{server.url}/home#token={server.links['gm_token']}")
    stranger.sees("This is the owner’s page")
    assert "Pirates" not in stranger.page.content()
    stranger.expect_errors("401")


def test_a_far_away_friend_joins_and_returns_at_a_new_address(server, visit, inspect, tmp_path):
    pirates = played(server, "Pirates")
    gm = visit(f"{server.url}{pirates['path']}/gm#token={pirates['gm_token']}", LAPTOP)
    gm.tap("Invite someone far away")
    gm.sees("This needs cloudflared", "dialog")
    gm.click(gm.page.get_by_text("I have a tunnel"))
    inspect(gm, "no-cloudflared")
    door = gm.scope.locator(".address").inner_text()

    def invitation(port):
        gm.fill("Its public address", f"http://{HOST}:{port}/games/friday")
        gm.tap("Use this address")
        link = gm.scope.get_by_label("Send them this")
        expect(link).to_have_value(re.compile(f":{port}/"))
        return link.input_value()

    with nginx(tmp_path, first := free_port(), door, "1m"):  # It lets no stream through.
        friend = visit(invitation(first))
        inspect(gm, "link")
        stranger = {"code": "AAAAAA", "name": "X"}
        while gm.page.request.post(f"{door}/api/join", data=stranger).status == 403:
            pass
        friend.join("Far").tap("Dame Oriel")
        server.gm_of(pirates).act("show_card", text="A sail!")
        friend.sees("A sail!", "dialog")
        friend.tap("Close")
        friend.click(friend.page.get_by_text("Your seat"))
        friend.tap("My personal link")
        personal = friend.scope.get_by_label("The link").input_value()
        inspect(friend, "personal")
        friend.page.close()

    (tmp_path / "later").mkdir()
    with nginx(tmp_path / "later", second := free_port(), door, "1m"):
        wiped = visit(invitation(second))
        wiped.click(wiped.page.get_by_text("I have a personal link"))
        wiped.fill("Paste it here", f" {personal}.")
        inspect(wiped, "returning")
        wiped.tap("Return to my seat")
        wiped.sees("Dame Oriel", "main h2")
        at_home = visit(f"{server.url}/#{personal.partition('#')[2]}")
        at_home.sees("Dame Oriel", "main h2")
        wiped.page.close()

    gm.tap("Stop inviting")
    gm.tap("Players")
    inspect(gm, "players")
    gm.tap("Shut out Far: Their personal link")
    gm.tap("Shut it out")
    at_home.sees("This device has no seat now")
    at_home.expect_errors("401")


def test_the_manuals_recipe_for_a_club(server, visit, tmp_path, port):
    with club_nginx(tmp_path, port, server.url):
        public = f"http://{HOST}:{port}"
        owner = visit(f"{public}/home#token={server.owner.token}", LAPTOP)
        export = server.owner.http.get(f"/api/campaigns/{played(server, 'Pirates')['id']}/export")
        (tmp_path / "large.json").write_bytes(export.content + b" " * 2_000_000)
        owner.tap("Open a file")
        owner.scope.get_by_label("A downloaded").set_input_files(tmp_path / "large.json")
        owner.sees("Pirates is ready")
        owner.tap("Open it")
        owner.sees(public, "b.address")
        ann = visit(public)
        ann.fill("Your name", "Ann")
        ann.fill("The code", owner.page.locator("span.code").inner_text())
        ann.button("Join").click()
        ann.sees("Pirates", "h1")
        owner.sees("Players (1)")
        for person in (owner, ann):
            person.page.close()


def test_a_phone_is_told_that_its_campaign_is_put_away_and_comes_back_with_it(server, visit):
    pirates = played(server, "Pirates")
    ann = visit(f"{server.url}{pirates['path']}/?code={pirates['join_code']}").join("Ann")
    server.ask(f"campaigns/{pirates['id']}/put-away")
    ann.sees("That campaign is put away", "#banners")
    server.ask(f"campaigns/{pirates['id']}/bring-back")
    expect(ann.page.locator("#banners")).to_be_empty(timeout=10_000)
    ann.tap("Dame Oriel")
    ann.expect_errors("409")


def test_a_damaged_solo_campaign_is_recovered_from_the_page_alone(server, visit, inspect):
    server.gm.act("set_up", name="Alone", party="fantasy", no_gm=True)
    server.stop()
    usual = server.file / "campaign.highfive"
    usual.write_bytes(usual.read_bytes()[:5000])
    server.start()
    owner = visit(server.links["home_url"])
    owner.sees("This campaign cannot be opened")
    inspect(owner, "damaged")
    owner.tap("Restore a backup")
    owner.sees("As an evening ended")
    owner.tap("Restore")
    owner.tap("Put the damaged one away")
    owner.tap("Close")
    owner.tap("Continue")
    owner.sees("Pick a hero")
