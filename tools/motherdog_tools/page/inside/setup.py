"""The set-up screen's dog: her settings are judged, tried on a virtual Pico, and put in a file.

Bytes cross to and from JavaScript as files, whose paths are called `place` here.
"""

from motherdog import volume, woof
from motherdog.files import SETTINGS, VOICE, VOLUME
from motherdog.settings import Settings
from motherdog_tools.flashing.uf2 import littlefs_image, uf2_format
from motherdog_tools.image import room, sound_limit
from motherdog_tools.image.settings_text import spelled, with_values
from motherdog_tools.page.inside.backup import Backups, Refusal
from motherdog_tools.page.inside.dog import LiveDog
from motherdog_tools.page.inside.own_files import OwnFiles, page_meter
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.toy import BOARDS_BY_KEY
from motherdog_tools.virtual.wiring import wired_as

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OWN_VOICE = "own"


class Setup:
    def __init__(
        self, things: "dict[str, Any]", seed: int, meter: "sound_limit.Meter" = page_meter
    ) -> None:
        self._things, self._seed = things, seed
        self._own = OwnFiles(meter)

    def load(self, stock: "dict[str, Any]") -> None:
        """Take the part of `page/setup.py`'s data that is for this side."""
        self._stock = stock
        self._source = _unpacked(stock["source"])
        self._backups = Backups(**stock["backup"])

    def add(self, path: str, place: str, rate_hz: int = 0) -> "dict[str, Any]":
        """Take one of the family's files, and leave it as she will get it.

        With a rate, it is the bare levels of a new sound.
        """
        given = woof.pack(_read(place), rate_hz) if rate_hz else _read(place)
        try:
            number = self._own.add(path, given)
        except ValueError as flaw:
            return {"flaw": str(flaw)}
        path, data = self._own.get(number)
        _write(place, data)
        loud = not rate_hz and data != given and self._own.was_loud(path, given)
        return {"number": number, "path": path, "forBoard": not self._is_ours(path), "loud": loud}

    def take(self, number: int) -> "dict[str, Any]":
        """Return one of those sounds for the page's speaker, at the chosen volume."""
        levels, rate_hz = sound_limit.unpack(self._own.get(number)[1])
        period = woof.PERIODS[self._volume - 1]
        return {"us": 0, "hz": rate_hz, "period": period, "levels": bytes(levels).hex()}

    def choose(
        self, board: str, build: str, voice: str, changes: "dict[str, str]", own: "list[int]"
    ) -> "dict[str, Any]":
        """Return the firmware's verdict on these changes to the build's settings."""
        texts = next(each for each in self._stock["builds"] if each["name"] == build)
        self._board, text = BOARDS_BY_KEY[board], texts["settings"].encode()
        self._wiring = wired_as(texts["wiring"].encode(), self._board)
        settings, refused = Settings(text, self._board), []
        built = settings.pins(), settings.speaker
        for key, value in changes.items():
            try:
                settings.values[key] = settings.parse(key, value.strip().lower())
            except ValueError:
                refused.append(key)
        self._volume = settings.volume
        self._family = _unpacked(self._stock["voices"].get(voice, {}))
        self._family.update(self._own.by_path(own, with_barks=voice == OWN_VOICE))
        values = {key: spelled(settings.values[key]) for key in changes}
        self._family[SETTINGS] = with_values(text, values)
        pins = settings.pins()
        # LRCLK is listed under BCLK's setting.
        uses = [(use.split()[0], gpio) for use, gpio in pins.items()]
        return {
            "refused": refused,
            "clashes": {
                key: other
                for key, gpio in uses
                for other, its in uses
                if gpio == its and key != other and key in changes
            },
            "rewired": (pins, settings.speaker) != built,
            "text": self._family[SETTINGS].decode(),
        }

    def start_trial(self) -> None:
        """She gets only settings and sounds: parts and calibration are for the real hardware."""
        self._seed += 1  # With one seed, she would start with the same roll after every change.
        files = dict(self._source)
        for path, data in self._for_board().items():
            if path == SETTINGS or path.startswith(VOICE + "/"):
                files[path] = data
        sensor = self._wiring["sda_pin"] is not None
        quirks = Quirks(self._board.key, wiring=self._wiring, endless_cells=True, sensor=sensor)
        self._things["trial"] = LiveDog(files, self._seed, quirks)

    def write_uf2(self, place: str) -> int:
        """Return 0, or by how many KB her files are too many."""
        board = self._stock["boards"][self._board.key]
        spare, drive = _unpacked(board["spare"]), range(*board["drive"])
        files = self._for_board()
        files.update(_unpacked(self._stock["compiled"]))
        files.update(spare)
        lacking = room.lacking_kib({path: len(data) for path, data in files.items()}, len(drive))
        if lacking > 0:
            return lacking
        pages = littlefs_image.pages(files, drive, *spare)
        _write(place, uf2_format.serialise(uf2_format.Uf2(board["family"], pages)))
        return 0

    def write_backup(self, place: str) -> None:
        _write(place, self._backups.write(self._family, self._board.name))

    def open_backup(self, place: str) -> "dict[str, Any]":
        """Unpack it, and choose nothing. Its files are left for `add`, as `place` and a number."""
        try:
            files, board_name = self._backups.read(_read(place))
        except Refusal as refusal:
            return {"refusal": str(refusal)}
        named = [key for key in self._stock["boards"] if BOARDS_BY_KEY[key].name == board_name]
        board = BOARDS_BY_KEY[named[0]] if named else self._board
        found: dict[str, Any] = {"board": board.key, "problems": []}
        if SETTINGS in files or VOLUME in files:
            settings = Settings(files.pop(SETTINGS, b""), board)
            # What her menu chose becomes the setting, or it would overrule the page's choice.
            settings.values["volume"] = volume.recall(files.pop(VOLUME, b""), settings.volume)
            found["build"], found["changes"] = self._nearest_build(settings)
            # Her settings may know the board better than its MicroPython did.
            found["board"], found["problems"] = settings.board.key, settings.problems
        # Sorting by length puts bark9 before bark10.
        found["paths"] = sorted(files, key=lambda path: (len(path), path))
        for number, path in enumerate(found["paths"]):
            _write(f"{place}{number}", files[path])
        return found

    def _nearest_build(self, settings: Settings) -> "tuple[str, dict[str, str]]":
        """A backup names no build. Return the one that needs the fewest changes, and those."""
        options = []
        for build in self._stock["builds"]:
            if settings.board.key in build["boards"]:
                built = Settings(build["settings"].encode(), settings.board).values
                changes = {k: spelled(it) for k, it in settings.values.items() if it != built[k]}
                options.append((build["name"], changes))
        return min(options, key=lambda option: len(option[1]))

    def _for_board(self) -> "dict[str, bytes]":
        return {path: data for path, data in self._family.items() if not self._is_ours(path)}

    def _is_ours(self, path: str) -> bool:
        """Say whether it would replace one of our files or folders, as edited source does."""
        return path == VOICE or any(
            (path + "/").startswith(top + "/") or top.startswith(path + "/")
            for top in self._stock["ours"]
        )


def _read(place: str) -> bytes:
    with open(place, "rb") as file:
        return file.read()


def _write(place: str, data: bytes) -> None:
    with open(place, "wb") as file:
        file.write(data)


def _unpacked(packed: "dict[str, str | None]") -> "dict[str, bytes]":
    # This build's base64 is slow.
    return {path: _read(path) if it is None else bytes.fromhex(it) for path, it in packed.items()}
