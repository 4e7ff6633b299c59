"""Pictures where the HEIC reader is missing, as it is in the double-click program."""

import io
import subprocess
import sys

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

WITHOUT_THE_READER = """
import sys
sys.modules["pillow_heif"] = None
from highfive import HighFiveError, photos
try:
    print(photos.prepared(sys.stdin.buffer.read())[0])
except HighFiveError as error:
    print(error)
"""


def saved(format):
    register_heif_opener()
    out = io.BytesIO()
    Image.new("RGB", (64, 48), "teal").save(out, format)
    return out.getvalue()


@pytest.mark.parametrize(
    ("format", "length", "expected"),
    [
        ("HEIF", None, "cannot read HEIC pictures. Save it as JPEG"),
        ("PNG", None, "image/jpeg"),
        ("PNG", 20, "Send a JPEG, PNG, WebP or GIF file."),
    ],
)
def test_without_the_heic_reader(format, length, expected):
    command, data = [sys.executable, "-c", WITHOUT_THE_READER], saved(format)[:length]
    assert expected in subprocess.check_output(command, input=data).decode()
