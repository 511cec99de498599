"""Our images are read, and then lived in, by littlefs's own C code."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashing.pty_board import BLOCK_BYTES, flash_holding, mount, read_files
from motherdog_tools.flashing.uf2.littlefs_image import NoRoom, pages

# Short names from few letters, so that one often starts another.
NAMES = st.text("ab.é", min_size=1, max_size=4).filter(lambda name: name.strip("."))
PATHS = st.builds(
    lambda folders, name: "".join(f"/{folder}_" for folder in folders) + "/" + name,
    st.lists(NAMES, max_size=3),
    NAMES,
)
# Either side of where a file takes one more sector, and so has more pointers.
EDGES = [end + step for end in (4096, 8188, 12276, 16368, 20452) for step in (0, 1)]
SIZES = st.sampled_from([0, 1, *EDGES, 70_000])
CROWD = {f"/voice/{'a' * (n % 30)}{n // 30 or ''}x": bytes([n]) for n in range(240)}


def written(files, sectors=352, last=None, over=None):
    flash = bytearray(over or random.Random(0).randbytes(sectors * BLOCK_BYTES))
    for address, page in pages(files, range(len(flash)), last).items():
        flash[address : address + len(page)] = page
    return flash


@given(st.dictionaries(PATHS, SIZES, max_size=12))
def test_any_files_read_back_whole_and_in_littlefs_own_order(sizes):
    files = {path: random.Random(path).randbytes(size) for path, size in sizes.items()}
    found = read_files(written(files))
    assert found == files
    assert list(found) == list(read_files(flash_holding(files)))


def test_a_seek_follows_the_long_pointers():
    data = random.Random(1).randbytes(300_000)
    fs = mount(written({"/long": data}))
    with fs.open("/long", "rb") as file:
        for at in range(len(data) - 9, 0, -4001):
            file.seek(at)
            assert file.read(9) == data[at : at + 9]


def test_a_folder_too_big_for_a_sector_can_still_be_searched():
    files = CROWD | {"/voice/aa/inner": b"in", "/z": b"after"}
    assert read_files(written(files)) == files


@pytest.mark.parametrize("seed", range(3))
def test_littlefs_can_change_it_without_harming_the_other_files(seed):
    chance = random.Random(seed)
    files = CROWD | {"/main.py": b"bark", "/lib/a/b": chance.randbytes(9000), "/empty": b""}
    flash = written(files, sectors=300)
    for _ in range(150):  # enough to use every free sector several times
        fs, path = mount(flash), chance.choice([*files, "/new", "/lib/new", "/lib/a/b", "/main.py"])
        if path in files and chance.random() < 0.3:
            fs.remove(path)
            del files[path]
            continue
        more = chance.randbytes(chance.choice([3, 700, 5000]) if len(path) < 9 else 700)
        with fs.open(path, "ab" if path in files else "wb") as file:
            file.write(more)
        files[path] = files.get(path, b"") + more
    assert read_files(flash) == files


def test_no_folder_of_a_used_flash_comes_back():
    used = bytearray(flash_holding({}))
    fs = mount(used)
    for _ in range(100):  # until its revision is well ahead of a new folder's
        with fs.open("/old.py", "wb") as file:
            file.write(b"old")
    files = {"/lib/motherdog/new": b"new"}
    assert read_files(written(files, over=bytes(used[:BLOCK_BYTES]) * 352)) == files


def test_every_sector_can_be_used_and_no_more():
    files = {"/a": bytes(4097), "/spare": b"last"}
    flash = written(files, sectors=5, last="/spare")
    assert (read_files(flash), flash[-BLOCK_BYTES:][:4]) == (files, b"last")
    for last in ("/spare", None):
        with pytest.raises(NoRoom):
            written(files, sectors=4, last=last)
