import os
import subprocess
import sys
from pathlib import Path

from motherdog.roll import roll
from motherdog_tools.games.chance import Chance
from motherdog_tools.host import micropython, paths
from motherdog_tools.virtual.splitmix import STEP, mix


def test_the_generator_is_splitmix64():
    assert mix(STEP) == 0xE220A8397B1DCDAF  # its first output from state zero


def test_rolls_come_from_the_firmwares_own_code():
    ours, theirs = Chance(5), Chance(5)
    assert [ours.roll() for _ in range(2000)] == [roll(3, theirs.byte) for _ in range(2000)]


def test_seeds_streams_and_games_all_differ():
    chances = [Chance(s, stream, g) for s in range(-2, 8) for stream in range(3) for g in range(10)]
    assert len({bytes(chance.byte() for _ in range(8)) for chance in chances}) == len(chances)


def test_seeded_games_are_the_same_on_cpython_and_micropython():
    script = Path(__file__).with_name("seeded_games.py")
    folders = f"{paths.PACKAGE.parent}:{paths.TOOLS.parent}"
    cpython, micro = (
        subprocess.check_output([python, script], env=os.environ | {"MICROPYPATH": folders})
        for python in (sys.executable, micropython.find())
    )
    assert cpython.count(b"winner") == 12
    assert micro == cpython
