"""A chart as a PNG, drawn by resvg with this computer's fonts. It needs the `png` extra."""

from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from highfive.errors import HighFiveError

_SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
_LETTER = '<text y="9" font-family="Segoe UI, Helvetica, Arial, sans-serif">x</text>'


def chart_png(chart: str) -> bytes:
    """One of our SVG charts, at twice its size."""
    if _drawn(_SAMPLE.format(_LETTER)) == _drawn(_SAMPLE.format("")):
        raise HighFiveError(
            "This computer has no font for a chart's words. Install DejaVu Sans, or use SVG."
        )
    signed, file = PngInfo(), BytesIO()
    signed.add_text("Software", "Made by highfive")
    Image.open(BytesIO(_drawn(chart))).save(file, "PNG", pnginfo=signed)
    return file.getvalue()


def _drawn(svg: str) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise HighFiveError(
            'A PNG needs the png extra: `pip install ".[png]"` in High Five\'s folder. '
            "Without it, use SVG, or save the PNG from the lab."
        ) from None
    return svg_to_bytes(svg_string=svg, zoom=2, sans_serif_family="DejaVu Sans")
