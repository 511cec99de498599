"""settings.txt on the host: reading and judging a user's, and making a build's or a board's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from motherdog import files
from motherdog.boards import BOARDS, Board
from motherdog.settings import TABLE, Settings
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_bytes
from motherdog_tools.image import builds
from motherdog_tools.image.settings_text import spelled, with_values

_SHOWN_PROBLEMS = 10


@dataclass(frozen=True)
class SettingsFile:
    name: str  # Messages call the file by this name.
    data: bytes
    # If set, it is checked in place of `data`, so that messages have the user's line numbers.
    judged: bytes = b""
    build: builds.Build | None = None

    def check(self, board: Board | None = None) -> None:
        """Only the toy falls back to defaults. With no board given, it must suit one of them."""
        verdicts = [
            Settings(self.judged or self.data, each) for each in ([board] if board else BOARDS)
        ]
        best = min(verdicts, key=lambda settings: len(settings.problems))
        if not best.problems:
            return
        if self.build and Settings(self.build.settings.read_bytes(), best.board).problems:
            fits = [name for name in builds.names() if best.board.key in builds.find(name).boards]
            fix = f"Use --build {' or '.join(fits)}" if fits else "Name her pins with --settings"
            raise BadInput(
                f"the build {self.build.name} does not fit the {best.board.name}. {fix}."
            )
        name = self.name + (f", for the {board.name}" if board and not board.pico else "")
        raise BadInput("\n  ".join(f"{name}: {each}" for each in best.problems[:_SHOWN_PROBLEMS]))

    def over(self, base: "SettingsFile") -> "SettingsFile":
        """Return one of our own files, with the values that this one names."""
        readings = [Settings(self.data, board) for board in BOARDS]
        named = {key: spelled(each.values[key]) for each in readings for key in each.lines}
        understood = {number for each in readings for number in each.lines.values()}
        lines = {
            number: key if text is None else f"{key} = {text}"
            for number, key, text in files.entries(self.data)
        }
        judged = [lines.get(number + 1, "") for number in range(max(lines, default=0))]
        judged += [f"{k} = {text}" for _, k, text in files.entries(base.data) if k not in named]
        # A tester's own firmware may know the rest.
        rest = "".join(line + "\n" for number, line in lines.items() if number not in understood)
        data = with_values(base.data, named) + rest.encode()
        return SettingsFile(self.name, data, "\n".join(judged).encode(), base.build)


def of_build(name: str) -> SettingsFile:
    build = builds.find(name)
    return SettingsFile(f"the build {name}", build.settings.read_bytes(), build=build)


def read(given: Path | Mapping[str, object], what: str = "settings") -> SettingsFile:
    if isinstance(given, Path):
        return SettingsFile(str(given), read_bytes(given, f"{what} file", files.MAX_BYTES))
    lines = [f"{key} = {value}" for key, value in given.items()]
    if any("#" in line or not line.isprintable() for line in lines):
        raise BadInput(f"a key or value of the {what} has a # or a line break. Take it out.")
    return SettingsFile(f"the {what}", "".join(line + "\n" for line in lines).encode())


def shipped_for(board: Board) -> bytes:
    """Return our settings.txt with this board's default pins. Those it lacks are left unnamed."""
    defaults = Settings(b"", board)
    pins = {key: spelled(defaults.values[key]) for key in TABLE if key.endswith("_pin")}
    data = with_values(paths.SETTINGS.read_bytes(), pins)
    for key in ("button_pin", "speaker_pin", "i2s_clock_pin"):
        data = re.sub(rf"(?m)^{key} = none".encode(), f"# {key} =".encode(), data)
    return data
