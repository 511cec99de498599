"""What the chip spends, in time and power. Nothing here was measured by us on a board."""

# Python itself takes no virtual time, so each call is charged for the code around it, by amounts
# that make the waits from a press to a bark match those of `make emulate`.
BOOT_US = 178_000  # A user of MicroPython 1.18 reported this time from reset to main.py.
CLOCK_READ_US = 500
CALL_US = 20
OPEN_US = 2000
READ_NS_PER_BYTE = 350  # The time includes the file's checksum.
WRITE_US = 55_000  # A write takes a W25Q16's typical sector erase of 45 ms, and a few pages.
COLLECT_US = 13_500
SOFT_HANDLER_US = 100
I2S_START_US = 1000
WAKE_US = 1000  # We assume that the PLLs take this long to lock again.
DORMANT_WAKE_US = 7000  # This covers the crystal's start-up delay in the pico-sdk, and the PLLs.
ENUMERATION_US = 500_000  # This time is assumed.
USB_PATIENCE_US = 5_000_000  # After this, a computer gives up on a port that does not answer.

# The power from VSYS is the top of the range that users report at 5 V. The board's regulator is a
# switcher, so it takes more current as the cells fall.
AWAKE_UW = 105_000  # The board draws 21 mA.
DOZING_UW = 7500  # It draws 1.5 mA in a timed lightsleep.
DOZING_WITH_USB_UW = 18_500  # USB's PLL adds 2.2 mA (MicroPython #15111).
DORMANT_UW = 4500  # It draws 0.9 mA.
QUIET_REGULATOR_UW = 20_000  # We assume that the regulator's PWM mode costs this much more.

# Other boards have a linear regulator, and so take a steady current: the RP2040's and its flash's
# at 3.3 V, awake, in a timed lightsleep and dormant. These are assumed from the Pico's above.
LINEAR_UA = {AWAKE_UW: 25_000, DOZING_UW: 1500, DOZING_WITH_USB_UW: 3700, DORMANT_UW: 900}
DROPOUT_MV = 50
LEAST_RAIL_MV = 2700  # The flash chip needs this voltage.
# A board always takes this besides, for its regulator and for the Zero's dark WS2812 (0.6 to 1 mA
# is reported) or the XIAO's power LED (assumed).
BOARD_UA = {"rp2040-zero": 725, "xiao-rp2040": 1080}
SLOW_CRYSTAL_US = {"xiao-rp2040": 58_000}  # This board waits 64 ms, where a Pico waits 6.


def code_bytes(source: bytes) -> int:
    """Comments, docstrings and indentation make no bytecode, so they do not count."""
    code = b"".join(source.split(b'"""')[::2])
    return sum(len(line.split(b"#")[0].strip()) for line in code.split(b"\n"))


def import_us(path: str, size: int) -> int:
    """`mother-dog flash` compiles her package. Any other file is compiled by the Pico."""
    if path.startswith("/lib/motherdog/"):
        return 1500 + size * 1800 // 1000 + _THEN_US.get(path, 0)
    return 3000 + size * 40


# This extra time goes on mounting the pack of modules, and on parsing the shipped settings.txt.
_THEN_US = {"/lib/motherdog/__init__.py": 6000, "/lib/motherdog/settings.py": 9000}
