"""The page as a folder for a web server, from which a browser can install it for offline use."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

import resvg_py

from motherdog_tools.art import pieces
from motherdog_tools.art.outlines import box
from motherdog_tools.art.shapes import Picture, patch, placed
from motherdog_tools.art.svg import svg
from motherdog_tools.host.errors import BadInput
from motherdog_tools.page import build

PAGE = "index.html"
_MANIFEST = "manifest.webmanifest"
_SKY = "#bfe6fa"
_ICONS = {side: f"icon-{side}.png" for side in (192, 512)}
_MARK = '<meta name="mother-dog-edition"'
_UNKNOWN_EDITION = "EDITION-NOT-YET-KNOWN"
_HEAD = f"""{_MARK} content="{_UNKNOWN_EDITION}">
<link rel="manifest" href="{_MANIFEST}">
<link rel="apple-touch-icon" href="{_ICONS[192]}">"""


def _icon(side: int) -> bytes:
    """Android may crop an icon to a circle of 80% of its side, so she lies within that."""
    picture = Picture(
        100, 100, (patch(box(0, 0, 100, 100, 0), _SKY), placed(pieces.mother(), 50, 48, 70))
    )
    png = resvg_py.svg_to_bytes(svg(picture), width=side, height=side, skip_system_fonts=True)
    return bytes(png)


def _manifest() -> bytes:
    """Every address is relative, so the folder works anywhere on a server."""
    icons = [
        {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
        for side, name in _ICONS.items()
    ]
    manifest = {
        "name": "Mother Dog",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _SKY,
        "theme_color": _SKY,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def files(html: Callable[[str], str]) -> dict[str, bytes]:
    """Return each file by its name. `html` gives the page with some more lines in its head."""
    beside = {name: _icon(side) for side, name in _ICONS.items()} | {_MANIFEST: _manifest()}
    page = html(_HEAD).encode()
    edition = hashlib.sha256(b"".join([page, *beside.values()])).hexdigest()[:16]
    worker = build.filled("hosted/worker.js", {"edition": edition, "files": " ".join(beside)})
    return beside | {
        PAGE: page.replace(_UNKNOWN_EDITION.encode(), edition.encode()),
        "worker.js": worker.encode(),
    }


def check_replaceable(page: Path) -> None:
    if page.is_file() and _MARK.encode() not in page.read_bytes():
        raise BadInput(f"{page} is another site's page. Give --out a folder of its own.")
