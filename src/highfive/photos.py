"""Taking a photo as it comes: shrunk, turned upright, and without its metadata.

Only the pixels have to be sound. Metadata says which way is up and what the colours mean, and is
passed over if it is broken. Pillow raises almost any kind of exception for a broken file, so this
module catches them all.
"""

import io
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from highfive import limits
from highfive.errors import HighFiveError, LimitError

if TYPE_CHECKING:
    from PIL.Image import Image

MediaType = Literal["image/jpeg", "image/png"]
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF", "BMP")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
JPEG_QUALITY = 82
_ORIENTATION = 0x0112
# For each of EXIF's orientations: whether to mirror, and then how far to turn anticlockwise.
_TO_UPRIGHT = {
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 90),
    6: (False, 270),
    7: (True, 270),
    8: (False, 90),
}
_PNG_CHUNKS_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG_METADATA = range(0xE0, 0xF0)
_JPEG_START_OF_PIXELS = 0xDA
_MOST_SEGMENTS = 20_000


class Picture(Struct, frozen=True):
    """A picture as it is kept and exported."""

    id: str
    type: MediaType
    data: bytes


def prepared(data: bytes) -> tuple[MediaType, bytes]:
    """A picture made afresh from the pixels alone: a JPEG, or a PNG if parts of it are clear."""
    from PIL import Image  # slow to import, and most campaigns have no picture

    image = _in_srgb(_upright(_pixels(data)))
    clear = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    mode = "RGBA" if clear else "RGB"
    bare, out = Image.frombytes(mode, image.size, image.convert(mode).tobytes()), io.BytesIO()
    if clear:
        bare.save(out, "PNG")
        return "image/png", out.getvalue()
    bare.save(out, "JPEG", quality=JPEG_QUALITY)
    return "image/jpeg", out.getvalue()


def _pixels(data: bytes) -> "Image":
    """The picture, shrunk. If it will not open, it is tried once more without its metadata."""
    from PIL.Image import DecompressionBombError

    reads_heic = _add_heic_reader()
    try:
        try:
            return _shrunk(data)
        except DecompressionBombError:
            raise
        except Exception:
            image = _shrunk(_without_metadata(data))
            if (exif := data.find(b"Exif\0\0")) >= 0 and data.startswith(b"\xff\xd8"):
                image.info["exif"] = data[exif : exif + 0xFFFF]  # It may still say which way is up.
            return image
    except DecompressionBombError:
        raise too_many_pixels() from None
    except Exception:
        raise unreadable(data, reads_heic) from None


def too_many_pixels() -> LimitError:
    return LimitError(f"A picture is at most {limits.PICTURE_PIXELS:,} pixels. Send a smaller one.")


def unreadable(data: bytes, reads_heic: bool) -> HighFiveError:
    if not reads_heic and data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return HighFiveError(
            "This copy of High Five cannot read HEIC pictures. Save it as JPEG, and send that."
        )
    kinds = "JPEG, PNG, WebP, GIF or HEIC" if reads_heic else "JPEG, PNG, WebP or GIF"
    return HighFiveError(f"That is not a picture, or it is damaged. Send a {kinds} file.")


def _add_heic_reader() -> bool:
    """Teach Pillow to read HEIC, and say whether it can.

    The double-click program leaves the reader out, because it comes linked to GPL code.
    """
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        return False
    register_heif_opener()
    return True


def _shrunk(data: bytes) -> "Image":
    """A file's main image, at the size that we keep. A HEIC file opens at its primary image."""
    from PIL import Image

    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    largest = (limits.PICTURE_SIDE, limits.PICTURE_SIDE)
    with Image.open(io.BytesIO(data), formats=formats) as opened:
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        opened.draft(None, largest)  # A JPEG is then decoded at a fraction of its size.
        # We shrink a copy, because a file with several images may load its pixels again.
        image = _in_plain_colours(opened.copy())
    image.thumbnail(largest)
    return image


def _without_metadata(data: bytes) -> bytes:
    """The file without the parts that Pillow insists on parsing, though the pixels need none."""
    if data.startswith(b"\x89PNG"):
        kept, at = [data[:8]], 8
        for _ in range(_MOST_SEGMENTS):
            end = at + 12 + int.from_bytes(data[at : at + 4])
            if data[at + 4 : at + 8] in _PNG_CHUNKS_KEPT:
                kept.append(data[at:end])
            at = end
        return b"".join(kept)
    if data.startswith(b"\xff\xd8"):
        kept, at = [data[:2]], 2
        while data[at + 1] != _JPEG_START_OF_PIXELS and len(kept) < _MOST_SEGMENTS:
            end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
            kept.append(b"" if data[at + 1] in _JPEG_METADATA else data[at:end])
            at = end
        return b"".join(kept) + data[at:]
    # HEIC and AVIF files list their parts by type, and a type that is not known is skipped.
    return data.replace(b"\0\0Exif", b"\0\0skip", 1)


def _upright(image: "Image") -> "Image":
    from PIL import ImageOps

    mirrored, angle = False, 0
    with suppress(Exception):
        mirrored, angle = _TO_UPRIGHT[image.getexif()[_ORIENTATION]]
    return (ImageOps.mirror(image) if mirrored else image).rotate(angle, expand=True)


def _in_plain_colours(image: "Image") -> "Image":
    """The image in a mode that shrinks smoothly, as palettes and 16-bit greys do not."""
    if image.mode in ("RGB", "RGBA", "CMYK"):
        return image
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 256).convert("RGB")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _in_srgb(image: "Image") -> "Image":
    """The image in sRGB, since a phone's wide colours would look dull without their profile."""
    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(Exception):
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    return image
