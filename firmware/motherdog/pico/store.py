"""What she writes to flash, the fault log included. A write waits, and is all or nothing."""

import os
import sys

from motherdog import files

DRAFT = "/draft.tmp"
MAX_FAULTS = 12


class Store:
    def __init__(self) -> None:
        self._pending: dict[str, bytes] = {}
        self._faults: dict[str, tuple[int, str, str | BaseException]] = {}
        self._faults_saved = 0

    def read(self, path: str) -> bytes:
        """Return what the file holds or is about to."""
        return self._pending[path] if path in self._pending else files.read(path)

    def write_later(self, path: str, data: bytes) -> None:
        self._pending[path] = data

    def log(self, fault: "str | BaseException", prefix: str = "") -> None:
        """Touches no flash, so it is safe in the middle of a roll or a recovery."""
        key = prefix + repr(fault)
        if key not in self._faults and len(self._faults) < MAX_FAULTS:
            self._faults[key] = (len(self._faults), prefix, fault)

    def log_bug(self, error: BaseException, prefix: str = "") -> None:
        """An exception in her own code is printed too. That is how the simulator knows of it."""
        sys.print_exception(error)
        self.log(error, prefix)

    def fault_log(self) -> bytes:
        """Return what faults.txt holds or is about to."""
        from motherdog.faults import describe, merge

        lines = [describe(prefix, fault) for _, prefix, fault in sorted(self._faults.values())]
        return merge(files.read(files.FAULTS), lines, MAX_FAULTS)

    def waiting(self) -> bool:
        return bool(self._pending) or self._faults_saved < len(self._faults)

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


def replace(path: str, data: bytes) -> None:
    if data != files.read(path):
        with open(DRAFT, "wb") as file:
            file.write(data)
        os.rename(DRAFT, path)  # littlefs replaces the old file in one commit
