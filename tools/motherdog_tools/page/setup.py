"""What the set-up screen is told, all of it taken from the firmware, the builds and `flashing`."""

import base64
import re
from typing import Any

from motherdog import files
from motherdog.boards import Board
from motherdog.bones import calibration
from motherdog.settings import TABLE
from motherdog_tools import builds, paths, voice
from motherdog_tools.flashing import dog_only, models
from motherdog_tools.flashing.contents import our_files
from motherdog_tools.flashing.merge import spare_file
from motherdog_tools.image import flash_image, read_family

_SETTING = re.compile(r"^(\w+) =[^#\n]*(?:# (.*))?$", re.MULTILINE)
_HEADING = re.compile(r"# (.*)")
_DIGITS = [str(number) for number in range(10)]


def data(flash: dict[str, bytes]) -> dict[str, Any]:
    """`flash` is in the page already, so its files are only named here."""
    simple_first = sorted(builds.names(), key=lambda name: not name.startswith("simple"))
    every_build = [builds.find(name) for name in simple_first]
    voices = {name: read_family(voice=name).files() for name in (voice.DEFAULT, *voice.SHIPPED)}
    own = {path: sound for path, sound in flash.items() if path.startswith(files.VOICE + "/")}
    first_voice = next((name for name in voices if voices[name] == own), "your own")
    voices[first_voice] = own

    def packed(contents: dict[str, bytes]) -> dict[str, str | None]:
        return {
            path: None if flash.get(path) == data else data.hex() for path, data in contents.items()
        }

    return {
        "boards": [_board(board) for board in dog_only.NAMED_BOARDS],
        "builds": [
            {
                "name": build.name,
                "title": build.title,
                "summary": build.summary,
                "boards": build.boards,
                "picture": base64.b64encode(build.picture.read_bytes()).decode(),
            }
            for build in every_build
        ],
        "voices": list(voices),
        "firstVoice": first_voice,
        "groups": _groups(),
        "micropython": models.NEEDED,
        "replaced": {
            "her settings": files.SETTINGS,
            "her voice": files.VOICE,
            "the volume from her menu": files.VOLUME,
            "the bones' colours": calibration.FILE,
            "your own parts": files.EXTRAS,
        },
        "inside": {
            "source": packed(flash_image()),
            "compiled": packed(our_files()),
            "voices": {name: packed(sounds) for name, sounds in voices.items()},
            "builds": {
                build.name: [path.read_text("utf-8") for path in (build.settings, build.wiring)]
                for build in every_build
            },
            "boards": {
                board.key: {
                    "family": dog_only.family(board),
                    "drive": [dog_only.drive(board).start, dog_only.drive(board).stop],
                    "spare": packed(spare_file(board)),
                }
                for board in dog_only.NAMED_BOARDS
            },
        },
    }


def _board(board: Board) -> dict[str, str]:
    return {
        "key": board.key,
        "name": board.name,
        "download": models.download_page(board),
        "file": dog_only.file_name(board),
    }


def _groups() -> list[dict[str, Any]]:
    """Return the paragraphs of settings.txt, after the one that says its format."""
    return [
        {
            "note": heading[1] if (heading := _HEADING.match(paragraph)) else "",
            "fields": [
                {"key": key, "hint": hint, "choices": _choices(key)}
                for key, hint in _SETTING.findall(paragraph)
            ],
        }
        for paragraph in paths.SETTINGS.read_text(encoding="utf-8").split("\n\n")[1:]
    ]


def _choices(key: str) -> list[str]:
    """Ask a setting's parser what it takes. A setting with no short list is typed."""
    default, parse, *limits = TABLE[key]

    def refusal(text: str) -> str:
        try:
            parse(text, *limits)
        except ValueError as wanted:
            return str(wanted)
        return ""

    if isinstance(default, bool | str):
        words = re.findall(r"[a-z]\w*", refusal(""))  # such as "yes or no"
    else:
        words = _DIGITS if refusal("10") and refusal(f"{default}.5") else []
    return [word for word in words if not refusal(word)]
