"""Writes her files and her fault log. Each write waits for silence, and is all or nothing."""

import os
import sys

from motherdog import files
from motherdog.faults import OTHER, describe, kind_of, merge
from motherdog.volume import remember

MAX_FAULTS = 12  # The log holds this many of each kind.
_KEPT_FOR_BUGS = 2


class Store:
    def __init__(self) -> None:
        self._pending: dict[str, bytes | None] = {}
        self._faults: dict[str, tuple[int, str, str | BaseException]] = {}
        self._faults_saved = 0

    def read(self, path: str) -> bytes:
        """Return what the file holds or is about to."""
        return self._pending[path] or b"" if path in self._pending else files.read(path)

    def write_later(self, path: str, data: "bytes | None") -> None:
        """None deletes the file."""
        self._pending[path] = data

    def save_volume(self, volume: int, setting: int) -> None:
        self.write_later(files.VOLUME, remember(volume, setting))

    def log(self, fault: "str | BaseException", prefix: str = "") -> None:
        """This touches no flash, so it is safe in the middle of a roll or a recovery."""
        self._log(fault, prefix, _KEPT_FOR_BUGS)

    def log_bug(self, error: BaseException, prefix: str = "") -> None:
        """An exception in her own code is printed too. That is how the simulator knows of it."""
        sys.print_exception(error)
        self._log(error, prefix, 0)

    def _log(self, fault: "str | BaseException", prefix: str, kept_free: int) -> None:
        key = prefix + (fault if isinstance(fault, str) else repr(fault))
        if key not in self._faults:
            kind = kind_of(key)
            logged = [kind_of(other) for other in self._faults].count(kind)
            if logged + kept_free * (kind == OTHER) < MAX_FAULTS:
                self._faults[key] = (len(self._faults), prefix, fault)

    def fault_log(self) -> bytes:
        """Return what faults.txt holds or is about to."""
        lines = [describe(prefix, fault) for _, prefix, fault in sorted(self._faults.values())]
        return merge(files.read(files.FAULTS), lines, MAX_FAULTS)

    def waiting(self) -> bool:
        return bool(self._pending) or self._faults_saved < len(self._faults)

    def write_all(self) -> None:
        while self.write_one():
            pass

    def write_one(self) -> bool:
        """Return whether a file was waiting."""
        if self._faults_saved < len(self._faults):
            self._faults_saved = len(self._faults)
            self.write_later(files.FAULTS, self.fault_log())
        if not self._pending:
            return False
        path = min(self._pending)
        try:
            replace(path, self._pending.pop(path))
        except OSError as error:
            self.log(f"flash cannot be written (error {error.args[0]}). Is it full?")
        return True


def replace(path: str, data: "bytes | None") -> None:
    if data is None:
        if files.read(path):
            os.remove(path)
    elif data != files.read(path):
        with open(files.DRAFT, "wb") as file:
            file.write(data)
        os.rename(files.DRAFT, path)  # littlefs replaces the old file in one commit.
