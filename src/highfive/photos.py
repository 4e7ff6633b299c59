"""Taking a photo as it comes: shrunk, turned upright, and without its metadata."""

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
_QUALITY = 82


class Picture(Struct, frozen=True):
    """As it is kept and exported."""

    id: str
    type: MediaType
    data: bytes


def prepared(data: bytes) -> tuple[MediaType, bytes]:
    """A picture made afresh from the pixels alone: a JPEG, or a PNG if parts of it are clear."""
    from PIL import Image  # slow to import, and most campaigns have no picture

    image = _pixels(data)
    clear = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    mode = "RGBA" if clear else "RGB"
    bare, out = Image.frombytes(mode, image.size, image.convert(mode).tobytes()), io.BytesIO()
    if clear:
        bare.save(out, "PNG")
        return "image/png", out.getvalue()
    bare.save(out, "JPEG", quality=_QUALITY)
    return "image/jpeg", out.getvalue()


def _pixels(data: bytes) -> "Image":
    from pillow_heif import register_heif_opener
    from PIL import Image, ImageOps

    register_heif_opener()
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    largest = (limits.PICTURE_SIDE, limits.PICTURE_SIDE)
    try:
        with Image.open(io.BytesIO(data), formats=formats) as opened:
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            opened.draft(None, largest)  # a JPEG is then decoded at a fraction of its size
            image = _in_plain_colours(opened)
            image.thumbnail(largest)
            return _in_srgb(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise LimitError(
            f"A picture is at most {limits.PICTURE_PIXELS:,} pixels. Send a smaller one."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise HighFiveError(
            "That is not a picture, or it is damaged. Send a JPEG, PNG, WebP, GIF or HEIC file."
        ) from None


def _in_plain_colours(image: "Image") -> "Image":
    """Palettes and 16-bit greys cannot be shrunk smoothly."""
    if image.mode in ("RGB", "RGBA", "CMYK"):
        return image
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 256).convert("RGB")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _in_srgb(image: "Image") -> "Image":
    """A phone's wide colours would look dull once their profile is dropped."""
    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    return image
