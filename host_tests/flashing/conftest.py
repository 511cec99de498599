import os
import select
import time
from collections import defaultdict
from contextlib import suppress

import pytest
import serial
from serial.tools import list_ports


@pytest.fixture(autouse=True)
def only_our_own_boards(monkeypatch):
    """No test may find, and so flash, a real Pico that happens to be plugged in."""
    monkeypatch.setattr(list_ports, "comports", list)


class Clock:
    """The computer's clock, which runs fast while it waits for a silent serial port.

    A command polls when it only listens, and makes one long read when it wants an answer.
    So only short reads are hurried, and a board that is slow on a busy computer is waited for.
    """

    SPEED = 5

    def __init__(self, monkeypatch):
        self.hurries_reads_up_to_s, self.ahead_s = 0.1, 0
        now, read = time.monotonic, serial.Serial.read

        def hurried_read(port, size=1):
            if port.timeout > self.hurries_reads_up_to_s:
                return read(port, size)
            start_s = now()
            ready = select.select([port], [], [], port.timeout / self.SPEED)[0]
            self.ahead_s += (self.SPEED - 1) * (now() - start_s)
            return read(port, size) if ready else b""

        monkeypatch.setattr(time, "monotonic", lambda: now() + self.ahead_s)
        monkeypatch.setattr(serial.Serial, "read", hurried_read)

    def skip(self, seconds):
        self.ahead_s += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture(autouse=True)
def buffered_ports(monkeypatch, clock):
    """mpremote reads a byte at a time. With a buffer, that is not two system calls for each."""
    read, in_waiting = serial.Serial.read, serial.Serial.in_waiting.fget
    buffers = defaultdict(bytearray)

    def buffered_read(port, size=1):
        buffer = buffers[port]
        if len(buffer) < size:
            buffer += read(port, size - len(buffer))
            with suppress(OSError):  # The next read tells of a pulled cable.
                buffer += os.read(port.fileno(), 4096)
        data, buffer[:size] = bytes(buffer[:size]), b""
        return data

    monkeypatch.setattr(serial.Serial, "read", buffered_read)
    waiting = property(lambda port: len(buffers[port]) + in_waiting(port))
    monkeypatch.setattr(serial.Serial, "in_waiting", waiting)
