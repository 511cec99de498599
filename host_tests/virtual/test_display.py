"""The virtual display keeps to its datasheets."""

import pytest

from motherdog_tools.testing import VirtualDog


def lit(rows):
    return {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == "#"}


SSD1306 = ["00 8d14 a1 c8 af 2000", "40" + "00" * 1024]
SH1106 = ["80af"] + [f"80b{page} 8000 8010 40" + "00" * 132 for page in range(8)]


@pytest.mark.parametrize(
    ("messages", "pixels"),
    [
        ([*SSD1306, "00 210506 220102", "40 01 02 04"], {(5, 8), (6, 9), (5, 18)}),
        ([*SSD1306, "00 2001 210506 220102", "40 01 02 04"], {(5, 8), (5, 17), (6, 10)}),
        ([*SSD1306, "00 2002 b3 0f 17", "40 01 02"], {(127, 24), (0, 25)}),
        ([*SSD1306, "8021 8003 807f c001 c080"], {(3, 0), (4, 7)}),
        ([*SSD1306, "00 a0 c0", "40 01"], {(127, 63)}),
        ([*SSD1306, "00 41", "40 01"], {(0, 63)}),
        ([*SSD1306, "00 a81f c0", "40 01"], {(0, 31)}),
        ([*SSD1306, "00 8d10", "40 01"], set()),
        ([*SH1106, "80b1 8002 8010", "40 01 02"], {(0, 8), (1, 9)}),
        ([*SH1106, "80b0 8001 8018", "40 01 01 01 01 01"], {(127, 0)}),
    ],
    ids="across down page control turned scrolled half no-pump sh1106 sh1106-edge".split(),  # noqa: SIM905
)
def test_the_panel_puts_each_byte_where_its_datasheet_says(messages, pixels):
    source = f"""from machine import SoftI2C
for message in {messages}: SoftI2C(9, 8).writeto(0x3C, bytes.fromhex(message))
PARTS = []"""
    dog = VirtualDog(files={"extras.py": source}, display=True)
    assert (lit(dog.screen), dog.faults) == (pixels, [])
