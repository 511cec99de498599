import os
import pty
import select
import subprocess
import sys
import time
import wave

PATIENCE_S = 60


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], PATIENCE_S)[0], seen
        seen += os.read(terminal, 1024)
    return seen


def test_the_space_bar_is_her_back_and_the_bark_goes_to_the_sound_device(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('no PortAudio')")
    (tmp_path / "aplay").write_text(
        f'#!/bin/sh\n/bin/cp "$1" {tmp_path}/x; /bin/mv {tmp_path}/x {tmp_path}/heard.wav'
    )
    (tmp_path / "aplay").chmod(0o755)
    terminal, far_end = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "motherdog_tools", "sim"],
        stdin=far_end,
        stdout=far_end,
        env={"PATH": str(tmp_path), "PYTHONPATH": str(tmp_path)},
    ) as live:
        try:
            read_until(terminal, b"Space presses her back")
            os.write(terminal, b"\x1b[H\x1bOQ ")  # Home and F2 are not h and q.
            assert read_until(terminal, b"Woof!").count(b"*") == 1
            give_up = time.monotonic() + PATIENCE_S
            while not (tmp_path / "heard.wav").exists() and time.monotonic() < give_up:
                time.sleep(0.02)
            os.write(terminal, b"q")
            assert live.wait(PATIENCE_S) == 0
        finally:
            live.kill()
    with wave.open(str(tmp_path / "heard.wav")) as wav:
        assert 0.15 < wav.getnframes() / wav.getframerate() < 0.4
        assert any(wav.readframes(2000))
