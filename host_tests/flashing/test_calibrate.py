"""`mother-dog calibrate`, on a real MicroPython whose pins are the virtual Pico's."""

from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, dog_flash
from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.calibration import recall
from motherdog.bones.colours import COLOURS, tint
from motherdog_tools.cli import main
from motherdog_tools.flashing import board
from motherdog_tools.virtual.parts.colour.optics import SURFACES

OLD = (Path(__file__).parents[1] / "firmware/bones/format1_calibration.txt").read_bytes()
# Each answer to the command puts the next thing at her nose.
HAND = "import builtins\nbuiltins.toy = toy"


@pytest.fixture
def calibrate(tmp_path, monkeypatch, capsys):
    def run(*things, flags=(), sensor=True, settings=b"", chip="tcs34725"):
        boards, waiting = [], list(things)
        forget = board.ConnectedBoard.forget

        def answer(_prompt):
            if not waiting:
                raise EOFError
            thing = waiting.pop(0)
            unplug = thing == "unplug"
            boards[0].run(f"toy.sensor.{'set_state' if unplug else 'optics.show'}({thing!r})")

        monkeypatch.setattr(
            board.ConnectedBoard, "forget", lambda self: boards.append(self) or forget(self)
        )
        monkeypatch.setattr("builtins.input", answer)
        flash = dog_flash({CALIBRATION: OLD, files.SETTINGS: settings})
        setup = HAND + f"\ntoy.sensor.set_state('plug', {chip!r})" * sensor
        with PtyBoard(tmp_path, flash, quirks={"sensor": sensor}, setup=setup) as pico:
            status = main(["calibrate", "--port", pico.port, *flags])
        return status, "".join(capsys.readouterr()), pico.files()[CALIBRATION]

    return run


@pytest.mark.parametrize("chip", ["tcs34725", "opt4048"])
def test_four_bones_with_a_miss_and_some_glare(calibrate, chip):
    things = ("none", "red", "none", [65535] * 4, "yellow", "green", "blue")
    status, said, saved = calibrate(*things, chip=chip)
    assert status == 0
    for news in (chip.upper(), "she sees nothing", "dazzled", "knows your four bones"):
        assert news in said
    assert saved != OLD
    assert [recall(saved).palette.name(tint(SURFACES[c][:3])) for c in COLOURS] == list(COLOURS)


@pytest.mark.parametrize(
    ("things", "options", "status", "reason"),
    [
        (("none", "red", "red", "green", "blue"), {}, 1, "red and yellow look too alike"),
        (("none",) * 4, {}, 1, "she sees nothing"),
        (("none", "unplug"), {}, 1, "stopped answering"),
        (("none", "red"), {}, 2, "nobody pressed Enter"),
        ((), {"sensor": False}, 1, "SDA to GP4"),
        ((), {"settings": b"scl_pin = none"}, 1, "Give both a GPIO"),
    ],
)
def test_a_failure_is_explained_and_changes_nothing(calibrate, things, options, status, reason):
    found, said, saved = calibrate(*things, **options)
    assert (found, saved) == (status, OLD)
    assert reason in said


def test_reset(calibrate):
    status, _, saved = calibrate(flags=["--reset"], sensor=False)
    assert (status, saved) == (0, b"")
