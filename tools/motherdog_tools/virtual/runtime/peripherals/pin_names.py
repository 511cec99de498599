"""The names that each board's MicroPython has for its pins (pins.csv, in ports/rp2/boards/)."""

from motherdog_tools.virtual.chip.wire import GPIOS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.boards import Board

CPU_NAMES = {f"GPIO{number}": number for number in range(GPIOS)}
_PICO_W = {f"GP{number}": number for number in range(GPIOS) if number not in (23, 24, 25, 29)}
_RADIO = {f"WL_GPIO{number}": GPIOS + number for number in range(3)}  # They follow the chip's own.
_XIAO = {f"D{place}": number for place, number in enumerate((26, 27, 28, 29, 6, 7, 0, 1, 2, 4, 3))}
_XIAO.update(A0=26, A1=27, A2=28, A3=29, NEOPIXEL_POWER=11, NEOPIXEL=12)
_XIAO.update(LED_R=17, LED_G=16, LED_B=25, LED=25)
_OTHERS = {"rp2040-zero": {"NEOPIXEL": 16}, "xiao-rp2040": _XIAO}


def board_names(board: "Board") -> "dict[str, int]":
    if board.wireless:
        return dict(_PICO_W, LED=GPIOS, **_RADIO)
    return _OTHERS.get(board.key) or dict(_PICO_W, GP25=25, LED=25)
