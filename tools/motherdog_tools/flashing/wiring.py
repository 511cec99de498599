"""The settings that say how she is wired. They change only when somebody names them."""

import codecs
from collections.abc import Iterable, Iterator

from motherdog.boards import Board
from motherdog.settings import TABLE, Settings
from motherdog_tools.image import builds
from motherdog_tools.image.settings_text import spelled

_PARTS = ("board_model", "speaker", "cells", "cell_count", "usb_sense", "diode_drop_volts")
KEYS = [key for key in TABLE if key in _PARTS or key.endswith("_pin")]

_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_SHOWN_PROBLEMS = 3


def keep(old: bytes, new: bytes, board: Board) -> bytes:
    """Return the new settings, and then a line for any of the old wiring that they leave out."""
    hers, named = Settings(old, board), Settings(new, board)
    before, usual = hers.values, Settings(b"", hers.board)
    lines = "".join(
        f"{key} = {spelled(before[key])}\n"
        for key in KEYS
        if key not in named.lines and before[key] != usual.values[key]
    )
    kept = lines and f"\n\n# Her wiring, kept from her earlier settings.\n{lines}"
    return new + kept.encode(_UTF16.get(new[:2], "ascii"))


def rewired(old: bytes, new: bytes, board: Board) -> str:
    """Return a warning if the new settings are for other wires than the old."""
    changes = _changes(Settings(old, board), Settings(new, board), KEYS)
    return changes and f"Note: these settings change {changes}. Check that she is built that way."


def news(old: bytes, new: bytes, board: Board) -> Iterator[str]:
    """Yield what somebody should know when the board's settings are replaced."""
    before, after = Settings(old, board), Settings(new, board)
    for problem in before.problems[:_SHOWN_PROBLEMS] if old != new else ():
        yield f"Note: she ignored this in her old settings, so it is not kept: {problem}"
    if warning := rewired(old, new, board):
        yield warning
    unnamed = [key for key in TABLE if key not in KEYS and key not in after.lines]
    if changes := _changes(before, after, unnamed):
        yield f"Note: settings that the file leaves out go back to their defaults: {changes}."


def assumed(data: bytes, board: Board) -> str:
    """Return what to tell somebody who has named no build."""
    settings = Settings(data, board)
    fitting = [build for build in map(builds.find, builds.names()) if board.key in build.boards]
    same = [
        f"{build.title.lower()} (--build {build.name}): "
        for build in fitting
        if not _changes(Settings(build.settings.read_bytes(), board), settings, KEYS)
    ]
    wires = ", ".join(f"{key} = {gpio}" for key, gpio in settings.pins().items())
    choices = ", ".join(build.name for build in fitting)
    return (
        f"No build was named, so she is set for {''.join(same[:1]) or 'this wiring: '}"
        f"speaker = {settings.speaker}, {wires}. If she is wired otherwise, run this again with "
        + (f"--build and one of {choices}." if choices else "--settings FILE.")
    )


def _changes(before: Settings, after: Settings, keys: Iterable[str]) -> str:
    return ", ".join(
        f"{key} from {spelled(before.values[key])} to {spelled(after.values[key])}"
        for key in keys
        if before.values[key] != after.values[key]
    )
