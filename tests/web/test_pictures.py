"""Pictures, and the shared screen."""

import io
import random
import struct
import zlib

import pytest
from click.testing import CliRunner
from PIL import Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from highfive import HighFiveError, limits
from highfive.cli import cli
from highfive.photos import prepared
from tests.server import Server

ORIENTATION, MAKE = 0x0112, 0x010F
register_heif_opener()


def saved(image, format, **options):
    out = io.BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def photo():
    """As a phone held upright saves it: on its side, with a note to turn it."""
    image, exif = Image.new("RGB", (4000, 3000), "white"), Image.Exif()
    image.paste("red", (0, 0, 2000, 3000))
    exif[ORIENTATION], exif[MAKE] = 6, "Secret Camera Co"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return saved(image, "JPEG", exif=exif, icc_profile=profile, comment="At home")


def test_a_photo_is_shrunk_turned_upright_and_rid_of_its_metadata():
    media_type, data = prepared(photo())
    image = Image.open(io.BytesIO(data))
    assert (media_type, image.size) == ("image/jpeg", (1200, 1600))
    assert image.getpixel((600, 100))[1] < 40 < 200 < image.getpixel((600, 1500))[1]
    assert not image.getexif() and not image.info.keys() & {"icc_profile", "comment"}


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("RGBA", (0, 0, 255, 0), "PNG", (0, 0, 255, 0)),
        ("RGBA", (255, 255, 255, 255), "WEBP", (255, 255, 255)),
        ("P", (255, 255, 255), "GIF", (255, 255, 255)),
        ("CMYK", (0, 0, 0, 0), "JPEG", (255, 255, 255)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("1", 1, "BMP", (255, 255, 255)),
    ],
)
def test_other_kinds_of_picture_keep_their_look(mode, colour, format, expected):
    _, data = prepared(saved(Image.new(mode, (20, 10), colour), format))
    assert Image.open(io.BytesIO(data)).getpixel((5, 5)) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (lambda: b"<svg onload='alert(1)'/>", 400, "not a picture"),
        (lambda: b"", 400, "not a picture"),
        (lambda: photo()[:5000], 400, "damaged"),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), 400, "64,000,000 pixels"),
        (lambda: bytes(limits.PICTURE_BYTES + 1), 413, "25,000,000 bytes"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused(server, body, status, cause):
    response = server.gm.http.post("/api/pictures", content=body())
    assert response.status_code == status and cause in response.json()["error"]


def size_of(data):
    return Image.open(io.BytesIO(prepared(data)[1])).size


def exif_with_resolution(text):
    """EXIF for a photo on its side, whose resolution is text where a fraction belongs."""
    fields = [(ORIENTATION, 3, 1, b"\0\6"), (0x011A, 2, len(text), text), (0x0128, 3, 1, b"\0\2")]
    packed = b"".join(struct.pack(">HHI4s", *field) for field in fields)
    return b"Exif\0\0MM\0*\0\0\0\x08\0\3" + packed + bytes(4)


WIDE = Image.new("RGB", (40, 24), "teal")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_upright(orientation):
    image, exif = Image.new("RGBA", (3, 2)), Image.Exif()
    image.putpixel((0, 0), (255, 0, 0, 255))
    exif[ORIENTATION] = orientation
    data = saved(image, "PNG", exif=exif)
    wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    found = Image.open(io.BytesIO(prepared(data)[1]))
    assert (found.size, found.tobytes()) == (wanted.size, wanted.tobytes())


@pytest.mark.parametrize("text", [b"72\0", b"7\0", b"\0"])
def test_a_jpeg_whose_resolution_is_text_is_taken_and_turned(text):
    assert size_of(saved(WIDE, "JPEG", exif=exif_with_resolution(text))) == (24, 40)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_cut_exif_does_not_fail_a_picture(format):
    exif = exif_with_resolution(b"72\0")
    for length in range(1, len(exif)):
        assert size_of(saved(WIDE, format, exif=exif[:length])) in ((40, 24), (24, 40))


@pytest.mark.parametrize("chunk", [b"pHYs12", b"iCCPa", b"tEXticc_profile\0x"])
def test_a_broken_chunk_does_not_fail_a_png(chunk):
    data = saved(WIDE, "PNG")
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    assert size_of(data[:33] + framed + data[33:]) == (40, 24)


def test_a_heic_with_several_images_gives_its_primary_one():
    others = {"save_all": True, "append_images": [Image.new("RGB", (2000, 100))]}
    assert size_of(saved(WIDE, "HEIF", primary_index=1, **others)) == (1600, 80)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "HEIF", "BMP"])
def test_a_spoilt_file_gives_a_picture_or_our_refusal(format):
    chance, whole = random.Random(1), saved(WIDE, format, exif=exif_with_resolution(b"72\0"))
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert min(size_of(bytes(data))) > 0
        except HighFiveError as error:
            assert "Send a" in str(error)


def send(seat):
    data = saved(Image.new("RGB", (8, 8), "teal"), "PNG")
    return seat.http.post("/api/pictures", content=data).json()["picture"]


def who_gets(picture, *seats):
    return [seat.http.get(f"/api/pictures/{picture}").status_code == 200 for seat in seats]


def test_only_seats_that_were_shown_a_picture_can_fetch_it(server, tmp_path):
    gm, ann, bo = server.gm, server.join("Ann"), server.join("Bo")
    screen = server.seat(gm.http.post("/api/screen-link").json()["token"])
    clue, face = send(gm), send(gm)
    assert who_gets(clue, gm, ann, bo, screen) == [True, False, False, False]
    gm.act("show_card", picture=clue, to=["Ann"])
    assert who_gets(clue, ann, bo, screen) == [True, False, False]
    gm.act("show_card", card=ann.get("/api/cards")["cards"][0]["id"])
    assert who_gets(clue, ann, bo, screen) == [True, True, True]

    gm.act("add_foes", text="Baron: Attack 2", hidden=True)
    gm.act("set_portrait", who="Baron", picture=face)
    ann.act("random_hero")
    assert ann.post("set_portrait", picture=face).status_code == 409
    assert who_gets(face, ann) == [False]
    gm.act("show_foes", who=["Baron"])
    ann.act("set_portrait", picture=send(ann))
    assert who_gets(face, bo) == who_gets(bo.view()["heroes"][0]["portrait"], bo) == [True]

    (tmp_path / "export").write_bytes(gm.http.get("/api/export").content)
    line = ["table", "import", str(tmp_path / "export"), str(tmp_path / "again")]
    assert CliRunner().invoke(cli, line).exit_code == 0
    with Server(tmp_path / "again") as again:
        route = f"/api/pictures/{face}"
        assert again.join("Cy").http.get(route).content == gm.http.get(route).content


def test_the_shared_screen_knows_what_players_know_and_can_be_revoked(server):
    gm, cy = server.gm, server.join("Cy")
    screen = server.seat(gm.http.post("/api/screen-link").json()["token"])
    gm.act("show_card", text="For one", to=[server.join("Di").view()["me"]["id"]])
    seen, players = screen.view(), cy.view()
    assert (seen["me"]["code"], seen["options"]) == (server.links["join_code"], [])
    assert seen | {"me": 0, "options": 0} == players | {"me": 0, "options": 0}
    assert screen.get("/api/invite")["links"] and "Shared screen" not in str(gm.view())
    refused = [screen.post("say", text="Hi"), screen.http.get("/api/export")]
    refused += [screen.http.post(f"/api/{route}") for route in ("pictures", "preview", "gm-link")]
    assert {response.status_code for response in refused} == {403}
    assert "# Our campaign" in screen.http.get("/api/recap.md").text
    gm.act("revoke_screen")
    assert screen.http.get("/api/view").status_code == 401
