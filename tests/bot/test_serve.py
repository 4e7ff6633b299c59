"""`highfive serve --discord` as the GM runs it."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from highfive.cli import bot_token, cli
from highfive.errors import HighFiveError
from tests.bot.stand_in import AIMED_AT, TOKEN, standing_in, until
from tests.server import HomeServer, Server
from tests.support import ROOT

WITHOUT_DISCORD = "import sys; sys.modules.update(dict.fromkeys(['discord', 'highfive.bot']))"


@pytest.fixture
def token_file(tmp_path, monkeypatch):
    monkeypatch.delenv(bot_token.VARIABLE, raising=False)
    monkeypatch.setattr(bot_token, "user_config_path", lambda *_, **__: tmp_path / "settings")
    return tmp_path / "settings" / "discord-token"


@pytest.mark.anyio
async def test_the_bot_runs_in_the_server_and_its_token_goes_nowhere(tmp_path):
    environment = os.environ | {bot_token.VARIABLE: TOKEN, "XDG_CACHE_HOME": str(tmp_path)}
    async with standing_in() as discord:
        with (tmp_path / "terminal").open("w") as terminal:
            options = {"prelude": AIMED_AT.format(discord), "env": environment, "stderr": terminal}
            with Server(tmp_path / "game", "--discord", **options) as server:
                gm, pia = server.gm, server.join("Pia")
                await until(lambda: gm.get("/api/discord")["state"] == "connected")
                await discord.command("link", code=gm.get("/api/discord")["code"])
                await until(lambda: gm.view()["screen"]["discord"]["channel"] == "table")
                pia.act("say", text="From a phone")
                await until(lambda: "Pia: From a phone" in discord.text)

                assert pia.http.get("/api/discord").status_code == 403
                for path in ("unlink", "gm-code", "gm-end"):
                    assert pia.http.post(f"/api/discord/{path}").status_code == 403
                await discord.command(
                    "gm", code=gm.http.post("/api/discord/gm-code").json()["gm_code"]
                )
                await until(lambda: gm.get("/api/discord")["gm"] == "Ann")
                assert gm.http.post("/api/discord/gm-end").json()["gm"] is None
                assert gm.http.post("/api/discord/unlink").json()["channel"] is None
                assert gm.http.post("/api/discord/gm-code").status_code == 409
                for path in ("/gm", "/api/view", "/api/discord", "/api/export", "/api/log.md"):
                    assert TOKEN not in gm.http.get(path).raise_for_status().text
                assert await asyncio.to_thread(server.stop, signal.SIGINT) == 0
    assert (tmp_path / "terminal").read_text() == ""
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == []


@pytest.mark.anyio
async def test_the_owner_moves_the_bot_between_campaigns_and_it_comes_back(tmp_path):
    places = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    async with standing_in() as discord:
        options = {"prelude": AIMED_AT.format(discord), "env": os.environ | places}
        with HomeServer(tmp_path / "home", **options) as home:
            pirates, wolves = (home.ask("campaigns", name=name) for name in ("Pirates", "Wolves"))

            def states():
                return [home.gm_of(each).get("/api/discord")["state"] for each in (pirates, wolves)]

            without = home.owner.http.post(f"/api/campaigns/{pirates['id']}/discord", json={})
            assert "needs its token" in without.json()["error"]
            home.ask(f"campaigns/{pirates['id']}/discord", token=TOKEN)
            await until(lambda: states() == ["connected", "off"])
            await asyncio.to_thread(home.ask, f"campaigns/{wolves['id']}/discord")
            await until(lambda: states() == ["off", "connected"])
            await asyncio.to_thread(home.stop)
            home.start()
            await until(lambda: states() == ["off", "connected"])
            await asyncio.to_thread(home.ask, f"campaigns/{wolves['id']}/put-away")
            home.ask(f"campaigns/{wolves['id']}/bring-back")
            assert states() == ["off", "off"]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path.name for path in files if TOKEN.encode() in path.read_bytes()] == ["discord-token"]


def test_roll_and_a_plain_serve_import_nothing_of_discords(tmp_path):
    """An import of either would fail here."""
    program = f"{WITHOUT_DISCORD}\nfrom highfive.cli import main; main()"
    subprocess.run([sys.executable, "-c", program, "roll", "3"], check=True, capture_output=True)
    with Server(tmp_path / "game", prelude=WITHOUT_DISCORD) as server:
        server.join("Pia").act("roll", rating="3")
        assert server.gm.get("/api/discord")["state"] == "off"


def test_a_missing_extra_or_token_is_refused_before_a_file_is_made(token_file, monkeypatch):
    campaign = token_file.parents[1] / "game"
    command = ["serve", str(campaign), "--discord", "--host", "127.0.0.1", "--no-browser"]
    no_token = CliRunner().invoke(cli, command)
    assert no_token.exit_code == 2 and bot_token.VARIABLE in no_token.stderr
    monkeypatch.setitem(sys.modules, "discord", None)
    no_extra = CliRunner().invoke(cli, command)
    assert no_extra.exit_code == 2 and 'pip install ".[discord]"' in no_extra.stderr
    assert not campaign.exists()


def test_the_token_is_asked_for_once_and_kept_privately(token_file, monkeypatch, capsys):
    pasting(monkeypatch, f" {TOKEN} ")
    assert bot_token.find_token() == bot_token.find_token() == (TOKEN, str(token_file))
    assert token_file.stat().st_mode & 0o077 == 0
    assert TOKEN not in f"{capsys.readouterr()} {bot_token.find_token()}"


NO_TOKENS = {
    "0f" * 32: "Public Key",
    "1234567890123456789": "Application ID",
    "aB3_" * 8: "Client Secret",
    "https://a.b.test": "a link",
    "half.pasted": "two full stops",
}


def pasting(monkeypatch, *answers):
    coming = iter(answers)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.termui.hidden_prompt_func", lambda _: next(coming))


@pytest.mark.parametrize(("text", "named"), NO_TOKENS.items())
def test_what_is_no_token_is_named_and_never_saved(token_file, monkeypatch, capsys, text, named):
    monkeypatch.setenv(bot_token.VARIABLE, text)
    with pytest.raises(HighFiveError, match=f"{named}.*Reset Token"):
        bot_token.find_token()
    pasting(monkeypatch, text)
    with pytest.raises(StopIteration):  # It asks again.
        bot_token.find_token()
    assert named in capsys.readouterr().err and not token_file.exists()

    token_file.parent.mkdir()
    token_file.write_text(text)
    pasting(monkeypatch, text, TOKEN)
    assert bot_token.find_token().secret == token_file.read_text().strip() == TOKEN
    said = capsys.readouterr().err
    assert said.count(named) == 2 and text not in said


@pytest.mark.anyio
async def test_a_saved_token_that_discord_refuses_is_asked_for_again(
    token_file, monkeypatch, capsys
):
    folder = token_file.parents[1]
    pasting(monkeypatch, "an.old.token", TOKEN)
    bot_token.find_token()
    async with standing_in() as discord:
        prelude = AIMED_AT.format(discord) + (
            "import pathlib, highfive.cli.bot_token as found\n"
            f"found.user_config_path = lambda *_, **__: pathlib.Path({str(token_file.parent)!r})\n"
        )
        environment = os.environ | {"XDG_CACHE_HOME": str(folder)}
        with Server(folder / "game", "--discord", prelude=prelude, env=environment) as server:
            (problem,) = await until(lambda: server.gm.get("/api/discord")["problems"])
    assert "paste the new one" in problem
    assert bot_token.find_token().secret == TOKEN
    assert "refused the bot's last token" in capsys.readouterr().err
    assert list(token_file.parent.iterdir()) == [token_file]


def test_a_refusal_leaves_a_token_that_has_been_saved_since(token_file, monkeypatch):
    pasting(monkeypatch, "an.old.token")
    old = bot_token.find_token()
    token_file.write_text(TOKEN)
    assert not old.set_aside() and bot_token.find_token().secret == TOKEN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_token_as_people_save_it(token_file, encoding):
    token_file.parent.mkdir()
    token_file.write_text(f'"Bot {TOKEN}"\r\n', encoding=encoding)
    assert bot_token.find_token().secret == TOKEN
    token_file.write_text(f"token = {TOKEN}", encoding=encoding)
    with pytest.raises(HighFiveError, match="more than a token") as refusal:
        bot_token.find_token()
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize("arguments", ["", "game.highfive --discord"])
def test_make_play_installs_the_extra_only_when_it_is_wanted(arguments, tmp_path):
    dry_run = ["make", "--dry-run", "play", f"ARGS={arguments}", f"VENV={tmp_path}/venv"]
    steps = subprocess.check_output(dry_run, cwd=ROOT, text=True)
    assert ("'.[discord]'" in steps) == bool(arguments)
