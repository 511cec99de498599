"""Logs a hang, and remembers whose it was in extras.hung: a checksum, and a name for each hang.

Whatever hangs twice is left out, until extras.py or her version changes.
"""

from binascii import crc32

from machine import mem32, reset

from motherdog import VERSION, files
from motherdog.drivers.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.drivers.hardware import Hardware

_STRIKES = 2
_CHUNK_BYTES = 2048
_SCRATCH4 = 0x1C
_ENABLED_MAGIC = 0x6AB73121  # The pico-sdk leaves this in SCRATCH4, and machine.reset() clears it.


def checksum() -> bytes:
    crc = crc32(VERSION.encode())
    try:
        with open(files.EXTRAS, "rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                crc = crc32(chunk, crc)
    except OSError:
        pass  # Her own part can hang with no extras.py.
    return str(crc).encode()


def left_out(name: str) -> bool:
    return _strikes().count(name.encode()) >= _STRIKES


def log_and_reset(suspect: str) -> None:
    """With the latch, a reset switches her off and she forgets it. So the log comes first."""
    log_hang(Store(), suspect, f"{suspect or 'her own code'} hung")
    reset()


def log_if_the_chip_timed_out(hardware: "Hardware") -> None:
    """Call this after a reset. The likeliest cause is a callback in extras.py."""
    # A computer's soft reset leaves the registers as they were.
    timed_out = mem32[hardware.board.watchdog + _SCRATCH4] == _ENABLED_MAGIC
    if timed_out and not hardware.usb.computer_is_there():
        suspect = files.EXTRAS[1:] if files.read(files.EXTRAS) else ""
        log_hang(hardware.store, suspect, "a callback hung, or interrupts were left off")


def log_hang(store: Store, suspect: str, what: str) -> None:
    store.log(f"{what}, so the watchdog reset her. Look for a loop that does not end.")
    if suspect:
        lines = [checksum()] + _strikes() + [suspect.encode(), b""]
        store.write_later(files.HANGS, b"\n".join(lines))
    store.write_all()


def _strikes() -> "list[bytes]":
    lines = files.read(files.HANGS).split()
    return lines[1:] if lines and lines[0] == checksum() else []
