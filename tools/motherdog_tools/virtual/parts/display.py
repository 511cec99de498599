"""The usual 128 by 64 OLED on an I2C bus. Follows the SSD1306's datasheet, sections 8 to 10.

Such panels are also sold with an SH1106, which has the same address and most of the commands.
This one is an SH1106 until it gets a command that only the SSD1306 has, and so suits either driver.
"""

from motherdog_tools.virtual.chip.wire import I2CTarget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico

    Shown = tuple[bytes, dict[int, int]]  # These are its memory and its setup.

ADDRESS = 0x3C
WIDTH, ROWS, PAGES = 128, 64, 8
LIT, DARK = "#", "."
_SH1106_COLUMNS = 132  # The panel is wired to the middle 128.
_ON_UA, _ASLEEP_UA = 8000, 10  # The first is assumed, for a quarter of the pixels lit.
_SEEN_US = 100_000  # A picture that lasts less than this was only half drawn.
_MORE_CONTROL, _IS_DATA = 0x80, 0x40  # These are the bits of a control byte.

_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
_MODE, _COLUMNS, _PAGES, _PUMP, _HEIGHT, _OFFSET = 0x20, 0x21, 0x22, 0x8D, 0xA8, 0xD3
_PUMP_ON = 0x04
# The lowest bit of each of these commands switches something on or off.
_MIRRORED, _ALL_LIT, _INVERTED, _ON = 0xA0, 0xA4, 0xA6, 0xAE
_START_LINE, _PAGE, _FLIPPED = 0x40, 0xB0, 0xC0
_ARGUMENTS = {_COLUMNS: 2, _PAGES: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}
_ARGUMENTS.update(dict.fromkeys(b"\x20\x23\x81\x8d\xa8\xad\xd3\xd5\xd6\xd9\xda\xdb", 1))


def uses_framebuf(files: "dict[str, bytes]") -> bool:
    """Every usual driver does, so this tells whether her code expects a display."""
    return any(path.endswith(".py") and b"framebuf" in files[path] for path in files)


def _rows(memory: "bytes | bytearray", setup: "dict[int, int]") -> "list[str]":
    """Each panel is held the way up that its usual driver draws."""
    ssd1306, height = _PUMP in setup, setup[_HEIGHT] % ROWS + 1
    first = 0 if ssd1306 else (_SH1106_COLUMNS - WIDTH) // 2
    columns = list(range(first, first + WIDTH))[:: 1 if setup[_MIRRORED] == ssd1306 else -1]
    rows = []
    for line in list(range(height))[:: 1 if setup[_FLIPPED] == ssd1306 else -1]:
        page, bit = divmod((line + setup[_START_LINE] + setup[_OFFSET]) % ROWS, 8)
        bits = (memory[page * _SH1106_COLUMNS + column] >> bit & 1 for column in columns)
        rows.append("".join((DARK, LIT)[(on | setup[_ALL_LIT]) ^ setup[_INVERTED]] for on in bits))
    return rows


class Display(I2CTarget):
    """It is on whichever bus calls it, so that nobody need say how it is wired."""

    def __init__(self, pico: "Pico") -> None:
        self._pico = pico
        self._seen: Shown | None = None
        self._changed_us = 0
        self._reset()

    def fit(self) -> None:
        self._pico.i2c_targets.append(self)
        self._pico.on_power.extend((self._look, self._reset))

    def picture(self) -> "list[str]":
        """Return its rows now, or none if it is off."""
        return _rows(self._memory, self._setup) if self._is_lit() else []

    def last_picture(self) -> "list[str]":
        """Return the last one that stayed long enough to be seen, and was not all dark."""
        self._look()
        return _rows(*self._seen) if self._seen else []

    def is_on(self, scl: int, sda: int) -> bool:
        return True

    def answers(self, address: int) -> bool:
        return address == ADDRESS

    def read(self, count: int) -> bytes:
        """Its status has one bit, which is set while the panel is off."""
        return bytes([0 if self._setup[_ON] else 0x40]) * count

    def write(self, data: bytes) -> None:
        self._look()
        at = 0
        while at < len(data):
            end = at + 2 if data[at] & _MORE_CONTROL else len(data)
            take = self._take_data if data[at] & _IS_DATA else self._take_command
            for byte in data[at + 1 : end]:
                take(byte)
            at = end
        self._changed_us = self._pico.timeline.now_us
        self._pico.supply.draw_ua("display", _ON_UA if self._is_lit() else _ASLEEP_UA)

    def _reset(self) -> None:
        # A real screen's memory starts as noise.
        self._memory = bytearray(b"\x55\xaa" * (PAGES * _SH1106_COLUMNS // 2))
        switches = (_MIRRORED, _ALL_LIT, _INVERTED, _ON, _START_LINE, _FLIPPED, _OFFSET)
        self._setup = dict.fromkeys(switches, 0)
        self._setup.update({_MODE: _BY_PAGE, _HEIGHT: ROWS - 1})
        self._column = self._page = 0
        self._columns, self._pages = (0, WIDTH - 1), (0, PAGES - 1)
        self._command: list[int] = []

    def _is_lit(self) -> bool:
        """An SSD1306 stays dark until its charge pump runs."""
        return bool(self._setup[_ON] and self._setup.get(_PUMP, _PUMP_ON) & _PUMP_ON)

    def _look(self) -> None:
        setup, memory = self._setup, self._memory
        if self._is_lit() and self._pico.timeline.now_us - self._changed_us >= _SEEN_US:
            first = 0 if _PUMP in setup else (_SH1106_COLUMNS - WIDTH) // 2
            starts = range(first, (setup[_HEIGHT] // 8 + 1) * _SH1106_COLUMNS, _SH1106_COLUMNS)
            drawn = any(any(memory[start : start + WIDTH]) for start in starts)
            if drawn or setup[_ALL_LIT] or setup[_INVERTED]:
                self._seen = (bytes(memory), dict(setup))

    def _take_command(self, byte: int) -> None:
        self._command.append(byte)
        code, *args = self._command
        if len(args) < _ARGUMENTS.get(code, 0):
            return
        self._command, setup = [], self._setup
        if code in (_MODE, _COLUMNS, _PAGES):
            setup.setdefault(_PUMP, 0)
        if code == _COLUMNS:
            self._columns = (args[0] % WIDTH, args[1] % WIDTH)
            self._column = self._columns[0]
        elif code == _PAGES:
            self._pages = (args[0] % PAGES, args[1] % PAGES)
            self._page = self._pages[0]
        elif args:
            setup[code] = args[0]
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif code & 0xC0 == _START_LINE:
            setup[_START_LINE] = code % ROWS
        elif code & 0xF8 == _PAGE:
            self._page = code % PAGES
        elif code & 0xF0 == _FLIPPED:
            setup[_FLIPPED] = code >> 3 & 1
        else:
            setup[code & 0xFE] = code & 1

    def _take_data(self, byte: int) -> None:
        if self._column < _SH1106_COLUMNS:
            self._memory[self._page * _SH1106_COLUMNS + self._column] = byte
        mode = self._setup[_MODE] & 3
        if mode == _HORIZONTAL:
            if self._next_column():
                self._next_page()
        elif mode == _VERTICAL:
            if self._next_page():
                self._next_column()
        elif _PUMP in self._setup:
            self._next_column()
        else:
            self._column += 1

    def _next_column(self) -> bool:
        """Return whether it has gone back to the start."""
        wraps = self._column >= self._columns[1]
        self._column = self._columns[0] if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page >= self._pages[1]
        self._page = self._pages[0] if wraps else self._page + 1
        return wraps
