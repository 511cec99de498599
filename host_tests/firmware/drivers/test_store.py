"""Writes wait their turn, and a power cut at any step of one spoils no file on real littlefs."""

import pytest
from littlefs import LittleFS, UserContext

from motherdog import files
from motherdog.drivers import store
from motherdog_tools.image.assembly import flash_image
from toybox import at_prompt, faults

BLOCK_BYTES, BLOCKS = 4096, 16


class Flash(UserContext):
    """Keeps what a power cut would leave before each operation, and half-way through it."""

    def __init__(self, image):
        super().__init__(len(image))
        self.buffer[:] = image
        self.cuts = []

    def _change(self, start, data):
        for done in (data[: len(data) // 2], data):
            self.cuts.append(bytes(self.buffer))
            self.buffer[start : start + len(done)] = done
        return 0

    def prog(self, cfg, block, off, data):
        return self._change(block * BLOCK_BYTES + off, data)

    def erase(self, cfg, block):
        return self._change(block * BLOCK_BYTES, b"\xff" * BLOCK_BYTES)


def littlefs(image):
    flash = Flash(image)
    fs = LittleFS(
        flash, mount=False, block_size=BLOCK_BYTES, block_count=BLOCKS, read_size=32, prog_size=256,
        cache_size=1024, lookahead_size=32, block_cycles=100,
    )  # fmt: skip
    return fs, flash


def contents(image, path):
    fs, _ = littlefs(image)
    fs.mount()
    with fs.open(path, "rb") as file:
        return file.read()


def write_with_store(monkeypatch, fs, path, data):
    with monkeypatch.context() as mounted:
        mounted.setattr("os.rename", fs.rename)
        mounted.setattr("builtins.open", fs.open)
        writer = store.Store()
        writer.write_later(path, data)
        writer.write_one()


@pytest.mark.parametrize(("path", "size"), [(files.VOLUME, 40), (files.FAULTS, 1900)])
def test_a_cut_at_any_step_leaves_the_old_or_the_new_file_whole(monkeypatch, path, size):
    fs, flash = littlefs(b"\xff" * BLOCK_BYTES * BLOCKS)
    fs.format()
    fs.mount()
    for name in (path, files.SETTINGS):
        with fs.open(name, "wb") as file:
            file.write(b"a" * size)
    old = b"a" * size
    for letter in b"bcdefghijklm":  # enough writes to make littlefs compact its folder
        new, flash.cuts = bytes([letter]) * size, []
        write_with_store(monkeypatch, fs, path, new)
        assert len(flash.cuts) >= 4
        for image in flash.cuts:
            assert contents(image, path) in (old, new)
            assert contents(image, files.SETTINGS) == b"a" * size
        assert contents(flash.buffer, path) == new
        old = new


def typed(source, **options):
    return at_prompt(f"from motherdog.drivers.store import Store; s = Store(); {source}", **options)


def test_a_file_reads_as_it_will_be_before_it_is_written_and_one_is_written_at_a_time():
    toy = typed("s.write_later('/a', b'1'); s.write_later('/b', b'2'); print(s.read('/a'))")
    assert (toy.console, "/a" in toy.files) == (["b'1'"], False)
    toy.interpreter.run_source("print([s.write_one() for _ in range(3)], s.read('/a'))")
    assert (toy.console[1], toy.files["/b"]) == ("[True, True, False] b'1'", b"2")


def test_the_first_ten_different_faults_are_kept_in_their_order():
    toy = typed("[s.log(fault) for fault in 'zyzxwvutsrqponm']; s.write_all()")
    assert faults(toy) == list("zyxwvutsrq")


def test_a_full_flash_is_logged_with_its_error_number():
    flash = flash_image() | {"/big": bytes(1408 * 1024)}
    toy = typed("s.write_later('/a', b'1'); s.write_one(); print(s.fault_log())", flash=flash)
    assert toy.console == [str(b"flash cannot be written (error 28). Is it full?\n")]


def test_different_exceptions_are_each_logged_once():
    toy = typed("[s.log(ValueError(n)) for n in (1, 2, 1)]; s.write_all()")
    assert faults(toy) == ["ValueError: 1", "ValueError: 2"]
