"""extras.hung: a checksum, and then a name for each hang.

Whatever hangs twice is left out, until extras.py or her version changes.
"""

from binascii import crc32
from time import sleep_ms

from machine import WDT_RESET, lightsleep, mem32, reset, reset_cause

from motherdog import VERSION, files
from motherdog.boards import USB_FRAME
from motherdog.pico.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

    from motherdog.boards import Board

STRIKES = 2

_CHUNK_BYTES = 2048
_SCRATCH4 = 0x1C
_ENABLED_MAGIC = 0x6AB73121  # the pico-sdk leaves this there, and machine.reset() clears it
_frames: "list[int]" = []


def checksum() -> bytes:
    crc = crc32(VERSION.encode())
    try:
        with open(files.EXTRAS, "rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                crc = crc32(chunk, crc)
    except OSError:
        pass  # Her own part can hang with no extras.py.
    return str(crc).encode()


def computer_is_there() -> bool:
    frame = mem32[USB_FRAME]
    sleep_ms(3)
    return bool(frame != mem32[USB_FRAME])


def left_out(name: str) -> bool:
    return _strikes().count(name.encode()) >= STRIKES


def log_and_reset(suspect: str) -> None:
    """With the latch, a reset switches her off and she forgets it. So the log comes first."""
    _log(Store(), suspect, f"{suspect or 'her own code'} hung")
    reset()


def on_slow_start(pins: "list[Pin]") -> None:
    """Called again and again. It is a hang if no computer has been heard since the last call."""
    _frames.append(mem32[USB_FRAME])
    if len(_frames) > 1 and _frames.pop(0) == _frames[0]:
        _log(Store(), "", "her own code hung as she started")
        for pin in pins:
            pin.value(0)
        if reset_cause() == WDT_RESET:  # starting again has not helped
            lightsleep()
        reset()


def log_if_the_chip_timed_out(board: "Board", store: Store) -> None:
    """Call it after a reset. The likeliest cause is a callback in extras.py."""
    # A computer's soft reset leaves the registers as they were.
    if mem32[board.watchdog + _SCRATCH4] == _ENABLED_MAGIC and not computer_is_there():
        suspect = files.EXTRAS[1:] if files.read(files.EXTRAS) else ""
        _log(store, suspect, "a callback hung, or interrupts were left off")


def _strikes() -> "list[bytes]":
    lines = files.read(files.HANGS).split()
    return lines[1:] if lines and lines[0] == checksum() else []


def _log(store: Store, suspect: str, what: str) -> None:
    store.log(f"{what}, so the watchdog reset her. Look for a loop that does not end.")
    if suspect:
        store.write_later(
            files.HANGS, b"\n".join([checksum()] + _strikes() + [suspect.encode(), b""])
        )
    while store.write_one():
        pass
