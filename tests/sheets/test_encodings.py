"""However a file was saved, it gives the same text or a clear refusal."""

import pytest

from highfive import HighFiveError, parse_sheet
from highfive.text import decode
from tests.sheets.kinds import KINDS

SHORT = ["José", "Zoë\n", "O’Neil", "½ Pint\n", "Ñoño Ibáñez\n", "Goon: Attack ★\nBandit"]
TEXTS = [*SHORT, "Ann…: ★★★★★☆☆☆", *(case[0] for cases in KINDS.values() for case in cases)]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_reads_the_same_with_no_notice(encoding):
    for text in TEXTS:
        assert decode(text.encode(encoding)) == decode(text)


@pytest.mark.parametrize("text", SHORT[:5])
def test_windows_1252_is_read_with_a_notice(text):
    found, notice = decode(text.encode("cp1252"))
    assert found == text and "Windows-1252" in notice


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Ann\nLore ★★\n".encode() + "Café 2".encode("cp1252"), "mixes encodings on line 3"),
        ("Zoë\nLore ★★".encode()[:-1], "damaged"),
        ("Ann\nLore 2\n".encode("utf-8-sig") + b"Caf\xe9 1", "mixes encodings on line 3"),
        ("Ann\nLore 22".encode("utf-16")[:-3], "damaged"),
        (b"Anna\n\0Lore 2", "not plain text"),
        (bytes(range(256)), "not plain text"),
    ],
)
def test_a_damaged_file_is_refused(data, cause):
    with pytest.raises(HighFiveError, match=cause):
        parse_sheet(data)
