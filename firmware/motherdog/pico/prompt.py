"""The way to MicroPython's prompt, and what keeps the prompt from draining the cells."""

from machine import Timer, lightsleep, mem32, reset

from motherdog.boards import USB_FRAME
from motherdog.pico.hangs import computer_is_there

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.hardware import Hardware

SAFE_BOOT_MS = 2000
_CHECK_MS = 1500
_PATIENCE_MS = 5000  # for a computer to notice her

_timer = Timer(-1)  # a soft reset, as by Thonny or mpremote, ends its watch


def safe_boot(hardware: "Hardware") -> "bool | None":
    """Whether the button has stayed down, with a computer there. None: ask again."""
    hardware.sleep.woken = False
    now_ms = hardware.clock.now_ms()
    if not (hardware.button.poll()[1] and hardware.usb.poll(now_ms)):
        return False
    if now_ms >= SAFE_BOOT_MS:
        return computer_is_there()
    hardware.wait((SAFE_BOOT_MS,), True)
    return None


def restart_when_unplugged(hardware: "Hardware") -> None:
    def check(_timer: object) -> None:
        if not hardware.usb.poll(hardware.clock.now_ms()):
            reset()

    _timer.init(period=_CHECK_MS, callback=check)


def sleep_when_unplugged() -> None:
    """For firmware that cannot start, and would fail again if it were restarted."""
    frames = [mem32[USB_FRAME]]

    def check(_timer: object) -> None:
        if frames[0] == mem32[USB_FRAME]:
            lightsleep()
        frames[0] = mem32[USB_FRAME]

    _timer.init(period=_PATIENCE_MS, callback=check)
