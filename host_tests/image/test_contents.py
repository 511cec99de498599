"""Source as it is made ready for a board."""

import pytest

from motherdog import files
from motherdog.boards import PICO
from motherdog_tools.image import imports
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.image.bytecode import compile_module
from motherdog_tools.image.contents import gather
from motherdog_tools.virtual.toy import BOARDS_BY_KEY


def test_extras_pasted_from_a_web_page_are_straightened(tmp_path):
    (tmp_path / "mine.py").write_bytes("if 1:\n\xa0\xa0print(\u201cwag\u201d)\n".encode())
    assert gather(extras=tmp_path / "mine.py").family.extras == b'if 1:\n  print("wag")\n'


def test_native_code_is_left_for_the_pico_to_compile(tmp_path):
    (tmp_path / "mine.py").write_text("@micropython.native\ndef quick(): pass\n")
    assert b"quick" in gather(extras=tmp_path / "mine.py").on_a_new_board()[files.EXTRAS]


def test_folding_constants_keeps_line_numbers_and_public_names():
    source = b"TYPE_CHECKING = False\nif TYPE_CHECKING:\n import typing\n_SECRET = 1 << 3  # x\n"
    code = compile_module("x.py", source + b"PUBLIC = _SECRET\n")
    assert (b"_SECRET" in code, b"typing" in code, b"PUBLIC" in code) == (False, False, True)
    with pytest.raises(SyntaxError, match="line 5"):
        compile_module("x.py", source + b"woof woof\n")


def test_only_imports_that_are_sure_to_go_wrong_are_named():
    extras = b"import network\ntry:\n import fast\nexcept ImportError:\n pass"
    assert list(imports.warnings(extras, flash_image(), BOARDS_BY_KEY["pico-w"])) == []
    hidden, missing = imports.warnings(
        extras, [*flash_image(), "/time.py", "/random/notes.txt"], PICO
    )
    assert "time.py hides" in hidden and "imports network" in missing


def test_a_library_that_micropython_will_pass_over_is_named():
    (ignored,) = imports.warnings(b"", ["/lib/neopixel.py", "/dht.py", "/lib/servo.py"], PICO)
    assert "own neopixel hides lib/neopixel.py" in ignored
