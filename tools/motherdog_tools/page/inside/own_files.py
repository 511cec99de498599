"""The family's own sounds and files. Each comes in through `add`, which limits a sound."""

from motherdog import files, woof
from motherdog.sound_queue import BARK
from motherdog_tools.image import sound_limit

_BARK_START = f"{files.VOICE}/{BARK}"
_WORTH_SAYING_DB = 0.1


def page_meter(file: bytes, from_db: "float | None") -> float:
    from meter import reading  # The module is web/meter.js.

    levels = file[woof.HEADER_BYTES :]
    return float(reading(levels.hex(), woof.check(file[: woof.HEADER_BYTES], levels), from_db))


class OwnFiles:
    def __init__(self, meter: "sound_limit.Meter") -> None:
        self._meter = meter
        self._files: list[tuple[str, bytes]] = []

    def add(self, path: str, data: bytes) -> int:
        """Return its number. Raise ValueError for a sound that she should not play."""
        if path.endswith(woof.SUFFIX):
            name = path.split("/")[-1]
            sound_limit.check(name, data)
            data = sound_limit.within_limit(name, data, self._meter)
            if path == f"{files.VOICE}/{name}" and name.startswith(BARK):
                path = _BARK_START + woof.SUFFIX  # It gets its number when it is used.
        self._files.append((path, data))
        return len(self._files) - 1

    def was_loud(self, path: str, data: bytes) -> bool:
        """Say whether it was over its limit by more than two meters may differ."""
        return sound_limit.excess_db(path.split("/")[-1], data, self._meter) > _WORTH_SAYING_DB

    def get(self, number: int) -> "tuple[str, bytes]":
        return self._files[number]

    def by_path(self, numbers: "list[int]", with_barks: bool) -> "dict[str, bytes]":
        found, barks = {}, 0
        for path, data in map(self.get, numbers):
            if path != _BARK_START + woof.SUFFIX:
                found[path] = data
            elif with_barks:
                barks += 1
                found[f"{_BARK_START}{barks}{woof.SUFFIX}"] = data
        return found
