"""Finding the Pico's serial port, and saying what to do when there is none or it won't open."""

import errno
import os
import re
import string
import sys
from pathlib import Path

import serial
from serial.tools import list_ports

from motherdog_tools.host.errors import BadInput

RASPBERRY_PI_VID = 0x2E8A
# The first is from ports/rp2/mpconfigport.h, and the second is the RP2040-Zero's own.
MICROPYTHON_PIDS = (0x0005, 0x101F)
BOOTSEL_PIDS = (0x0003, 0x000F)  # The boot ROMs of the RP2040 and the RP2350 use these.
BOOTSEL_DRIVES = ("RPI-RP2", "RP2350")
LINUX_USB_DEVICES = Path("/sys/bus/usb/devices")
MACOS_VOLUMES = Path("/Volumes")
WINDOWS_DRIVES = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]

DOWNLOADS = "https://micropython.org/download/"
INTO_BOOTSEL = "take her cells out and hold BOOTSEL while you plug the Pico in"

_SYSTEM = {"darwin": "macos", "win32": "windows"}
_WHERE_TO_LOOK = {
    "linux": "It should appear as /dev/ttyACM0. Under WSL, attach it with usbipd.",
    "macos": "It should appear as /dev/cu.usbmodem...; allow the accessory if macOS asks.",
    "windows": "It should appear in Device Manager under Ports (COM & LPT).",
}
_WHO_HAS_IT = {
    "linux": "`fuser {port}` names the program.",
    "macos": "`lsof {port}` names the program.",
    "windows": "If none is open, unplug the Pico and plug it in again.",
}


def system() -> str:
    return _SYSTEM.get(sys.platform, "linux")


def find_port() -> str:
    """Return the port of the one connected Pico that runs MicroPython."""
    found = list_ports.comports()
    ours = [port for port in found if port.vid == RASPBERRY_PI_VID]
    ready = sorted(str(port.device) for port in ours if port.pid in MICROPYTHON_PIDS)
    # Other boards have their makers' numbers. Windows does not pass this name on.
    ready = ready or sorted(
        str(port.device) for port in found if port.manufacturer == "MicroPython"
    )
    if len(ready) == 1:
        return ready[0]
    if ready:
        raise BadInput(
            f"{len(ready)} Picos are connected: {', '.join(ready)}. "
            f"Unplug the others, or choose one with --port {ready[0]}"
        )
    if _in_bootsel_mode():
        raise BadInput(
            f"the Pico is in BOOTSEL mode, as the drive {' or '.join(BOOTSEL_DRIVES)}. If it "
            "already has MicroPython, plug it in again without holding BOOTSEL. If it is new, "
            f"drag its UF2 from {DOWNLOADS} onto that drive, and run this again."
        )
    if ours:
        raise BadInput(
            f"the Raspberry Pi device on {ours[0].device} is not running MicroPython. If it is "
            f"your Pico, {INTO_BOOTSEL}, then drag its UF2 from {DOWNLOADS} onto the new drive."
        )
    raise BadInput(
        "no Pico found. If she is plugged in, she may be asleep: press her, and run this again. "
        "Otherwise plug her in, with a USB cable that carries data: many only charge. "
        f"{_WHERE_TO_LOOK[system()]} If it has never had MicroPython, {INTO_BOOTSEL}. "
        "For another make of board, name its port with --port."
    )


def plain_name(port: str) -> str:
    r"""Windows also spells COM12 as \\.\COM12 or com12:, and mpremote takes that for a pattern."""
    if system() != "windows":
        return port
    if not (name := re.fullmatch(r"(?:\\\\\.\\)?(COM\d+):?", port.strip().upper())):
        if "://" in port:  # It is one of pyserial's own URLs.
            return port
        raise BadInput(
            f"{port} is no serial port. Give a name such as COM3, or leave out --port to search."
        )
    return name[1]


def why_it_will_not_open(port: str) -> BadInput:
    """Open the port once more to learn the cause, which mpremote does not pass on."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        return BadInput(explain(port, error))
    return BadInput(_busy(port))


def explain(port: str, error: Exception) -> str:
    # On Windows pyserial gives no number, only the name of the error, and busy is "denied".
    number = getattr(error, "errno", None)
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return _busy(port)
    if number in (errno.EACCES, errno.EPERM):
        return f"you have no permission to use {port}. {_get_permission(port)}"
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return (
            f"there is no port {port}. Plug her in, press her in case she is asleep, or leave out "
            "--port to search for her."
        )
    return f"{port} does not work as a serial port. Leave out --port to search for the Pico."


def _busy(port: str) -> str:
    return (
        f"{port} is busy. Close Thonny, mpremote or any serial monitor, and run this again. "
        + _WHO_HAS_IT[system()].format(port=port)
    )


def _get_permission(port: str) -> str:
    if sys.platform == "win32":  # It has no groups.
        return "Close any other program that uses it."
    if system() == "macos":
        return "Allow the accessory in System Settings, under Privacy & Security."
    try:
        group = Path(port).group()
    except (OSError, KeyError):
        group = "root"
    group = "dialout" if group == "root" else group  # Arch Linux calls it uucp.
    return f"Run `sudo usermod -aG {group} $USER`, then log out and in again."


def _in_bootsel_mode() -> bool:
    if system() == "macos":
        return any(os.path.exists(MACOS_VOLUMES / drive) for drive in BOOTSEL_DRIVES)
    if system() == "windows":
        notes = [_text(drive / "INFO_UF2.TXT") for drive in WINDOWS_DRIVES]
        return any(name in note for note in notes for name in BOOTSEL_DRIVES)
    # Linux may not have mounted the drive, so ask USB itself.
    wanted = [f"{RASPBERRY_PI_VID:04x}{pid:04x}" for pid in BOOTSEL_PIDS]
    return any(
        _text(device / "idVendor") + _text(device / "idProduct") in wanted
        for device in LINUX_USB_DEVICES.glob("*")
    )


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="ascii", errors="replace").strip()
    except OSError:
        return ""
