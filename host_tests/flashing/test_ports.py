"""Each way of not reaching a Pico gets its own fix. No real port is ever listed or opened."""

import errno
import os
import pty
import sys
from types import SimpleNamespace

import pytest
import serial

from flashing.pty_board import PtyBoard, flash_holding
from motherdog_tools.flashing import ports
from motherdog_tools.flashing.board import BoardError, connect
from motherdog_tools.host.errors import BadInput

PICO, C_PROGRAM, ARDUINO, BUILT_IN = (0x2E8A, 5), (0x2E8A, 10), (0x2341, 0x43), (None, None)
PLATFORMS = {"linux": "linux", "macos": "darwin", "windows": "win32"}


@pytest.fixture
def computer(monkeypatch, tmp_path):
    def with_devices(system, **devices):
        found = [
            SimpleNamespace(device=name, vid=ids[0], pid=ids[1], manufacturer="".join(ids[2:]))
            for name, ids in devices.items()
        ]
        monkeypatch.setattr(ports.list_ports, "comports", lambda: found)
        monkeypatch.setattr(sys, "platform", PLATFORMS[system])

    # These stand in for the places where each system shows its drives.
    monkeypatch.setattr(ports, "LINUX_USB_DEVICES", tmp_path)
    monkeypatch.setattr(ports, "MACOS_VOLUMES", tmp_path)
    monkeypatch.setattr(ports, "WINDOWS_DRIVES", [tmp_path / "D", tmp_path / "E"])
    return with_devices


def test_the_pico_is_found_among_other_devices(computer):
    computer("windows", COM1=BUILT_IN, COM3=ARDUINO, COM4=PICO, COM5=C_PROGRAM)
    assert ports.find_port() == "COM4"


@pytest.mark.parametrize("board", [(0x2E8A, 0x101F), (0x239A, 0x80F2, "MicroPython")])
def test_another_makers_board_is_found_too(computer, board):
    computer("linux", ttyACM0=ARDUINO, ttyACM1=board)
    assert ports.find_port() == "ttyACM1"


@pytest.mark.parametrize(
    ("system", "hint"), [("linux", "ttyACM0"), ("macos", "usbmodem"), ("windows", "Device Manager")]
)
def test_no_board(computer, system, hint):
    computer(system, other=ARDUINO)
    with pytest.raises(BadInput, match=f"no Pico found.*carries data.*{hint}"):
        ports.find_port()


def test_two_boards(computer):
    computer("windows", COM4=PICO, COM3=PICO)
    with pytest.raises(BadInput, match=r"COM3, COM4.*--port COM3"):
        ports.find_port()


def test_a_pico_without_micropython(computer):
    computer("windows", COM4=C_PROGRAM)
    with pytest.raises(BadInput, match="COM4 is not running MicroPython"):
        ports.find_port()


@pytest.mark.parametrize(
    ("system", "traces"),
    [
        ("linux", {"1-2/idVendor": "2e8a\n", "1-2/idProduct": "0003\n"}),
        ("linux", {"1-2/idVendor": "2e8a\n", "1-2/idProduct": "000f\n"}),
        ("macos", {"RPI-RP2/INDEX.HTM": ""}),
        ("macos", {"RP2350/INDEX.HTM": ""}),
        ("windows", {"E/INFO_UF2.TXT": "UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n"}),
    ],
)
def test_a_board_in_bootsel_mode(computer, tmp_path, system, traces):
    computer(system)
    for name, text in traces.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with pytest.raises(BadInput, match=r"is in BOOTSEL mode.*drag"):
        ports.find_port()


@pytest.mark.parametrize(
    ("system", "error", "fix"),
    [
        ("linux", (errno.EACCES, "Permission denied"), "sudo usermod -aG dialout"),
        ("linux", (errno.EBUSY, "Device or resource busy"), "fuser"),
        ("macos", (errno.EPERM, "Operation not permitted"), "System Settings"),
        ("macos", (errno.EBUSY, "Resource busy"), "lsof"),
        ("windows", ("'COM4': PermissionError(13, 'Zugriff verweigert', None, 5)",), "Thonny"),
        ("windows", ("'COM4': FileNotFoundError(2, 'not found', None, 2)",), "no port"),
    ],
)
def test_each_systems_refusal_is_explained(computer, tmp_path, system, error, fix):
    computer(system)
    assert fix in ports.explain(str(tmp_path / "port"), serial.SerialException(*error))


def refusal(port):
    with pytest.raises(BadInput) as raised, connect(str(port)):
        pass
    return str(raised.value)


def test_a_busy_port(tmp_path):
    with PtyBoard(tmp_path) as pico, serial.Serial(pico.port, exclusive=True):
        assert "busy. Close Thonny" in refusal(pico.port)


def test_a_wrong_port(tmp_path):
    assert "there is no port" in refusal(tmp_path / "ttyACM9")
    (tmp_path / "letter.txt").write_text("Dear Rex")
    assert "does not work as a serial port" in refusal(tmp_path / "letter.txt")
    assert (tmp_path / "letter.txt").read_text() == "Dear Rex"


def test_a_port_that_never_answers(clock, capsys):
    clock.hurries_reads_up_to_s = 60
    cable, socket = pty.openpty()
    try:
        assert "MicroPython does not answer" in refusal(os.ttyname(socket))
    finally:
        os.close(cable)
        os.close(socket)
    assert capsys.readouterr().out == ""


def test_a_program_that_swallows_one_ctrl_c_is_stopped_by_the_next(tmp_path):
    nap = "while True: time.sleep(0.01)"
    stubborn = f"import time\ntry:\n print('up')\n {nap}\nexcept:\n {nap}\n"
    with PtyBoard(tmp_path, flash_holding({"/main.py": stubborn.encode()})) as pico:
        pico.wait_for(b"up")
        with connect(pico.port) as board:
            assert board.value("6 * 7") == 42


@pytest.mark.parametrize(
    ("machine", "name"),
    [
        ("Raspberry Pi Pico with RP2040", "Pico"),
        ("Raspberry Pi Pico W with RP2040", "Pico W"),
        ("Raspberry Pi Pico2 with RP2350", "Pico 2"),
        ("Raspberry Pi Pico2 with RP2350-RISCV", "Pico 2"),
        ("Raspberry Pi Pico 2 W with RP2350", "Pico 2 W"),
    ],
)
def test_each_model_is_recognised(tmp_path, machine, name):
    with PtyBoard(tmp_path, machine=machine) as pico, connect(pico.port) as board:
        assert board.model.name == name


def test_another_board_is_refused(tmp_path):
    with PtyBoard(tmp_path, machine="Generic ESP32 module with ESP32") as pico:
        assert "calls itself `Generic ESP32" in refusal(pico.port)


@pytest.mark.parametrize("version", ["1.25.0", "1.9.4"])
def test_old_micropython_is_refused_with_the_right_download(tmp_path, version):
    with PtyBoard(tmp_path, machine="Raspberry Pi Pico W with RP2040", micropython=version) as pico:
        assert "1.26 or later. Get the UF2 from https://micropython.org/download/RPI_PICO_W/" in (
            refusal(pico.port)
        )


def test_values_and_errors_come_back_from_the_board(tmp_path):
    with PtyBoard(tmp_path) as pico, connect(pico.port) as board:
        assert board.value("print('chatter', end='') or {'bone': 'grün\\n'}") == {"bone": "grün\n"}
        with pytest.raises(BoardError, match="ZeroDivisionError"):
            board.run("1 / 0")
        assert board.run("print('still here')") == "still here\n"
