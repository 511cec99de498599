"""Her supply: the switched outputs, the cells' voltage, and whether USB is attached."""

from time import sleep_us

from machine import ADC, Pin, mem32

from motherdog import boards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FULL_SCALE_MV = 3 * 3270  # VSYS is divided by 3, and the ADC's filter drops 30 mV (datasheet, 4.3)
_SWITCH_DROP_MV = 10  # the fuse and the latch's FETs, at the awake current
_SAMPLES = 5  # their median ignores two wild ones
_SETTLE_US = 100

_USB_SOF_RD = 0x50110048  # the number of the computer's latest 1 ms frame
_ENUMERATION_MS = 3000
_FRAME_CHECK_MS = 1000  # that number wraps after 2048 ms


class Output:
    """With no GPIO it is not fitted, and setting it does nothing."""

    def __init__(self, gpio: "int | None", on: bool = False) -> None:
        self._pin = None if gpio is None else Pin(gpio, Pin.OUT, value=on)
        self.on = on

    def set(self, on: bool) -> None:
        if on != self.on and self._pin is not None:
            self._pin.value(on)
        self.on = on


class Gauge:
    def __init__(self, board: boards.Board, quiet_regulator: Output, diode_volts: float) -> None:
        self.drop_mv = round(diode_volts * 1000) + _SWITCH_DROP_MV
        self._quiet_regulator = quiet_regulator
        self._divider = Output(boards.VSYS_ENABLE_GPIO if board.wireless else None)
        self._adc = ADC(Pin(boards.VSYS_GPIO))  # ADC(3) would leave the pull-down on

    def pack_mv(self) -> int:
        was_quiet = self._quiet_regulator.on
        try:
            self._quiet_regulator.set(True)
            self._divider.set(True)
            sleep_us(_SETTLE_US)
            samples = sorted([self._adc.read_u16() for _ in range(_SAMPLES)])
        finally:
            self._divider.set(False)
            self._quiet_regulator.set(was_quiet)
        return (samples[_SAMPLES // 2] * _FULL_SCALE_MV >> 16) + self.drop_mv


class Usb:
    """While USB is attached, VSYS hides the cells, and sleep would drop the computer.

    A wireless board senses VBUS on its radio, which is slow to start and hungry. It uses the
    toy's own divider instead and, in case there is none, also listens for a computer's frames.
    """

    def __init__(
        self, board: boards.Board, divider_gpio: "int | None", wake: "Callable[[object], None]"
    ) -> None:
        self.gpio = divider_gpio if board.wireless else boards.VBUS_GPIO
        self.attached = False
        self.recheck_ms: int | None = None  # while set, she must stay awake to hear a computer
        self._pin = None
        if self.gpio is not None:
            self._pin = Pin(self.gpio, Pin.IN)
            if board.wireless:
                self._pin.init(Pin.IN, Pin.PULL_DOWN)  # in case there is no divider
            self._pin.irq(wake, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        self._frame = mem32[_USB_SOF_RD] if board.wireless else None
        self._heard_ms = -_ENUMERATION_MS

    def poll(self, now_ms: int) -> bool:
        self.attached, self.recheck_ms = self._pin is not None and bool(self._pin.value()), None
        if self._frame is not None and not self.attached:
            frame = mem32[_USB_SOF_RD]
            if frame != self._frame:
                self._frame, self._heard_ms = frame, now_ms
            self.attached = now_ms - self._heard_ms < _ENUMERATION_MS
            if self.attached or now_ms < _ENUMERATION_MS:
                self.recheck_ms = now_ms + _FRAME_CHECK_MS
        return self.attached
