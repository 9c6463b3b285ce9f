"""The home screen's icons, drawn from the page's own."""

import re

from koloda.errors import KolodaError

TOUCH_ICON = "icons/apple-touch.png"
_SIZES = (192, 512)
_SIDE = 64  # of the drawing
# How much of the square the drawing takes, where the system cuts the icon's shape itself.
_WITHIN_ANY_MASK, _WITHIN_ROUND_CORNERS = 0.74, 0.9


def icons(svg: str) -> dict[str, bytes]:
    files = {TOUCH_ICON: _png(_to_the_edges(svg, _WITHIN_ROUND_CORNERS), 180)}
    for size in _SIZES:
        files[f"icons/any-{size}.png"] = _png(svg, size)
        files[f"icons/maskable-{size}.png"] = _png(_to_the_edges(svg, _WITHIN_ANY_MASK), size)
    return files


def listed() -> list[dict[str, str]]:
    """As a web app manifest has them."""
    return [
        {
            "src": f"icons/{purpose}-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose in ("any", "maskable")
        for size in _SIZES
    ]


def _to_the_edges(svg: str, scale: float) -> str:
    """Its rounded ground fills the square, and the rest is drawn smaller."""
    found = re.fullmatch(r'(<svg[^>]*>).*?<rect [^>]*(fill="[^"]+")/>(.*)</svg>\s*', svg, re.DOTALL)
    assert found, "the icon begins with its ground"
    head, fill, drawing = found.groups()
    margin = _SIDE * (1 - scale) / 2
    return (
        f'{head}<rect width="{_SIDE}" height="{_SIDE}" {fill}/>'
        f'<g transform="translate({margin} {margin}) scale({scale})">{drawing}</g></svg>'
    )


def _png(svg: str, size: int) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise KolodaError("site.error.icons") from None
    return bytes(svg_to_bytes(svg, width=size, height=size, skip_system_fonts=True))
