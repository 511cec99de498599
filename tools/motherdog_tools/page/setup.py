"""What the set-up screen is told, all of it taken from the firmware, the builds and the tools."""

import base64
from typing import Any

from motherdog import files, woof
from motherdog.boards import Board
from motherdog.settings import TABLE, Settings, number, pin, pin_or_none, yes_or_no
from motherdog.sound_queue import BARK
from motherdog_tools.flashing import archive, backup, models
from motherdog_tools.flashing.uf2 import dog_only
from motherdog_tools.flashing.uf2.merge import spare_file
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.image import builds, sound_limit, sound_meter, voice
from motherdog_tools.image.assembly import MAIN, flash_image, read_family
from motherdog_tools.image.contents import our_files
from motherdog_tools.image.settings_text import spelled
from motherdog_tools.page import labels
from motherdog_tools.page.labels import LABELS
from motherdog_tools.sound.limits import MAX_MINUTES
from motherdog_tools.virtual.chip.wire import GPIOS

_PAGE_VOICE = "page"  # This names the voice that was given to `mother-dog page --voice FOLDER`.


def data(flash: dict[str, bytes]) -> dict[str, Any]:
    """`flash` is in the page already, so its files are only named here."""
    simple_first = sorted(builds.names(), key=lambda name: not name.startswith("simple"))
    every_build = [builds.find(name) for name in simple_first]
    voices = {name: read_family(voice=name).files() for name in (voice.DEFAULT, *voice.SHIPPED)}
    own = {path: sound for path, sound in flash.items() if path.startswith(files.VOICE + "/")}
    first_voice = next((name for name in voices if voices[name] == own), _PAGE_VOICE)
    voices[first_voice] = own

    def packed(contents: dict[str, bytes]) -> dict[str, str | None]:
        return {
            path: None if flash.get(path) == data else data.hex() for path, data in contents.items()
        }

    return {
        "boards": [_board(board) for board in dog_only.NAMED_BOARDS],
        "builds": [_build(build) for build in every_build],
        "fields": [_field(key) for key in LABELS],
        "voices": {name: labels.VOICES.get(name, "This page's dog") for name in voices},
        "firstVoice": first_voice,
        "micropython": models.NEEDED,
        "mostBackupBytes": archive.MAX_ZIP_BYTES,
        "sounds": {
            "barkPath": _sound_path(BARK),
            "wordPaths": {colour: _sound_path(f"bone_{colour}") for colour in COLOURS},
            "mostBarks": woof.MAX_BARKS,
            "longestBarkMs": woof.MAX_BARK_MS,
            "mostSamples": woof.MAX_SAMPLES,
            "mostMinutes": MAX_MINUTES,
            "midLevel": sound_limit.MID_LEVEL,
            "glideS": sound_limit.GLIDE_S,
            "meter": sound_meter.as_data(),
        },
        "inside": {
            "source": packed(flash_image()),
            "compiled": packed(our_files()),
            "voices": {name: packed(sounds) for name, sounds in voices.items()},
            "builds": [
                {
                    "name": build.name,
                    "boards": build.boards,
                    "settings": build.settings.read_text("utf-8"),
                    "wiring": build.wiring.read_text("utf-8"),
                }
                for build in every_build
            ],
            "boards": {
                board.key: {
                    "family": dog_only.family(board),
                    "drive": [dog_only.drive(board).start, dog_only.drive(board).stop],
                    "spare": packed(spare_file(board)),
                }
                for board in dog_only.NAMED_BOARDS
            },
            "ours": [*backup.NOT_THEIRS, MAIN],
            "backup": {
                "format": archive.FORMAT,
                "index": archive.INDEX,
                "folder": archive.FILES,
                "most_files": archive.MAX_FILES,
                "most_bytes": archive.MAX_BYTES,
            },
        },
    }


def _sound_path(name: str) -> str:
    return f"{files.VOICE}/{name}{woof.SUFFIX}"


def _board(board: Board) -> dict[str, Any]:
    return {
        "key": board.key,
        "name": board.name,
        "bootButton": labels.BOOT_BUTTONS.get(board.key, "BOOTSEL"),
        "download": models.download_page(board),
        "file": dog_only.file_name(board),
        "choices": {key: _choices(key, board) for key in LABELS},
    }


def _build(build: builds.Build) -> dict[str, Any]:
    board = next(board for board in dog_only.NAMED_BOARDS if board.key in build.boards)
    built = Settings(build.settings.read_bytes(), board)

    def lacks(key: str) -> bool:
        return key not in built.pins() if key.endswith("_pin") else built.values[key] == "none"

    return {
        "name": build.name,
        "title": build.title,
        "summary": build.summary,
        "boards": build.boards,
        "picture": base64.b64encode(build.picture.read_bytes()).decode(),
        "sensor": not lacks("sda_pin"),
        "values": {key: spelled(built.values[key]) for key in LABELS},
        "places": {
            key: labels.SPARE if lacks(label.needs or key) else label.place
            for key, label in LABELS.items()
        },
    }


def _field(key: str) -> dict[str, Any]:
    """`range` is for a number that is typed."""
    typed = ""
    if not _candidates(key):
        least, most, unit = TABLE[key][2:5]
        typed = f"{least} to {most} {labels.UNITS[unit]}"
    return {"key": key, "label": LABELS[key].text, "hint": LABELS[key].hint, "range": typed}


def _candidates(key: str) -> list[Any]:
    """A number that has a unit is typed, and has none."""
    _, parser, *given = TABLE[key]
    if parser is number:
        least, most, *unit = given
        return [] if unit else list(range(least, most + 1))
    if parser in (pin, pin_or_none):
        return [None, *range(GPIOS)]
    return [True, False] if parser is yes_or_no else given


def _choices(key: str, board: Board) -> list[tuple[str, str]]:
    """Return each value that the firmware takes on this board, with its name."""
    settings, marks, found = Settings(b"", board), labels.PIN_MARKS.get(board.key, {}), []
    for value in _candidates(key):
        text = spelled(value)
        try:
            settings.parse(key, text)
        except ValueError:
            continue
        plain = marks.get(value, f"GP{value}") if key.endswith("_pin") else text.capitalize()
        found.append((text, LABELS[key].names.get(text, plain)))
    return found
