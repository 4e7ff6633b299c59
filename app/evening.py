"""`python -m app.evening [EXECUTABLE]` plays a short evening against the built program.

Each step uses some library or data file that a build could have left out.
"""

import base64
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook
from PIL import Image

from app import build
from app.running import PATIENCE, Client, RefusedError, environment, log_in, started

YAML_SHEET = "---\nname: Åsa\ntraits:\n  Attack: 3\n  Defense: 2\n---\n"
HEIC_START = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"
MOST_ZIPPED_BYTES = 60_000_000


def main() -> None:
    executable = Path(sys.argv[1]).resolve() if sys.argv[1:] else build.EXECUTABLE
    with tempfile.TemporaryDirectory(prefix="High Five ★ ", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        try:
            _check_contents(executable, scratch)
            _play_twice(executable, scratch)
        except Exception:
            print(log_in(scratch), file=sys.stderr)
            raise
    if executable == build.EXECUTABLE:
        check("the zip is under 60 MB", build.ZIP.stat().st_size < MOST_ZIPPED_BYTES)


def check(claim: str, holds: object) -> None:
    if not holds:
        raise AssertionError(f"It is not so that {claim}.")
    print(f"ok  {claim}", flush=True)


def _check_contents(executable: Path, scratch: Path) -> None:
    report = scratch / "self-test.txt"
    command = [str(executable), "--self-test", str(report)]
    subprocess.run(command, env=environment(scratch), check=True, timeout=PATIENCE)
    verdict, *modules = report.read_text(encoding="utf-8").splitlines()
    if verdict != "ok":
        raise AssertionError("\n".join([verdict, *modules]))
    check("the bot and discord.py import", {"highfive.bot.connection", "discord"} <= {*modules})
    names = [path.name for path in executable.parent.rglob("*")]
    check("no GPL library is bundled", not any("x265" in n or "readline" in n for n in names))


def _play_twice(executable: Path, scratch: Path) -> None:
    with started(executable, scratch) as first:
        owner = first.owner
        check("the home page opens", b"<html" in owner.send("/home"))
        made = owner.post("/api/campaigns", name="Friday")
        gm = Client(owner.url + made["path"].rstrip("/"), made["gm_token"])
        ann = _set_up(gm, made["join_code"])
        picture = _show_a_card(gm, ann)
        _fight(gm)
        _read_and_print(gm)
        check("the lab answers", b"<svg" in Client(owner.url).send("/lab"))
        _back_up_and_restore(owner, made["id"], gm)

        with started(executable, scratch) as second:
            check("a second start opens the first", second.owner.url == owner.url)
            check("the second start exits", second.process.wait(PATIENCE) == 0)
        export = scratch / "Åsa's game.json"
        export.write_bytes(gm.send("/api/export"))
        with started(executable, scratch, export) as third:
            check("a dropped file opens", third.opened in _campaigns(owner) - {made["id"]})
            third.process.wait(PATIENCE)

        campaigns, log = _campaigns(owner), ann.get("/api/log")
        check("Quit stops it", first.quit() == 0)

    with started(executable, scratch) as next_week:
        ann.url = ann.url.replace(owner.url, next_week.owner.url)
        check("every campaign is there next time", _campaigns(next_week.owner) == campaigns)
        check("a player's seat and log are there", ann.get("/api/log") == log)
        check("the picture is there", ann.send(f"/api/pictures/{picture}"))
        next_week.quit()
    tokens = (owner.token, next_week.owner.token, gm.token, ann.token)
    check("the log file holds no token", not any(token in log_in(scratch) for token in tokens))


def _set_up(gm: Client, code: str) -> Client:
    """Seat two players with their heroes, and give the first."""
    gm.act("set_up", edition="high-five")
    ann, bo = (
        Client(gm.url, Client(gm.url).post("/api/join", code=code, name=name)["token"])
        for name in ("Ann", "Bo")
    )
    ann.act("paste_hero", text=YAML_SHEET)
    workbook, file = Workbook(), io.BytesIO()
    for row in (("Name", "Attack", "Defense"), ("Kestrel", 3, 2)):
        workbook.worksheets[0].append(row)
    workbook.save(file)
    bo.act("paste_hero", file=base64.b64encode(file.getvalue()).decode())
    heroes = [hero["name"] for hero in gm.get("/api/view")["heroes"]]
    check("two players bring a YAML sheet and a workbook", heroes == ["Åsa", "Kestrel"])
    check("the invitation has a QR code", b"svg" in gm.send("/api/invite"))
    return ann


def _show_a_card(gm: Client, player: Client) -> str:
    """Show a card, and give the id of its picture."""
    for kind in ("PNG", "WEBP", "GIF", "AVIF", "JPEG"):
        file = io.BytesIO()
        Image.new("RGB", (64, 48), "teal").save(file, kind)
        picture = json.loads(gm.send("/api/pictures", file.getvalue()))["picture"]
    gm.act("show_card", text="The **old** mill", picture=picture)
    shown = Image.open(io.BytesIO(player.send(f"/api/pictures/{picture}")))
    check("a player sees a card's picture", shown.size == (64, 48))
    refusal = ""
    try:
        gm.send("/api/pictures", HEIC_START)
    except RefusedError as error:
        refusal = str(error)
    check("a HEIC picture is refused with advice", "Save it as JPEG" in refusal)
    return str(picture)


def _fight(gm: Client) -> None:
    gm.act("add_foes", text="Goon x2: Attack ★, Health 3")
    view = gm.get("/api/view")
    who = "&".join(f"who={each['id']}" for each in view["heroes"] + view["foes"])
    check("a fight has its odds", 0.9 < gm.get(f"/api/odds?{who}")["heroes_win"] < 1)
    gm.act("start_fight")
    check("the fight is played", gm.act("roll_initiative")["entries"])
    gm.act("end_fight")


def _read_and_print(gm: Client) -> None:
    gm.act("load_adventure", ready="fantasy")
    check("a ready adventure loads", gm.get("/api/prep")["encounters"])
    check("the heroes print", b"Kestrel" in gm.send("/api/print?what=heroes"))
    check("the log knows a time zone", b"+05:45" in gm.send("/api/log.csv?zone=Asia/Kathmandu"))
    check("the API describes itself", Client(gm.url).get("/schema/openapi.json")["paths"])


def _back_up_and_restore(owner: Client, campaign: str, gm: Client) -> None:
    backup = owner.post(f"/api/campaigns/{campaign}/backups")
    gm.act("say", text="After the backup")
    copy = owner.post(f"/api/campaigns/{campaign}/restore", backup=backup["id"])
    log = Client(owner.url + copy["path"].rstrip("/"), copy["gm_token"]).send("/api/log.md")
    check("a backup is restored as a copy", b"Kestrel" in log and b"After the backup" not in log)


def _campaigns(owner: Client) -> set[str]:
    return {campaign["id"] for campaign in owner.get("/api/campaigns")["campaigns"]}


if __name__ == "__main__":
    main()
