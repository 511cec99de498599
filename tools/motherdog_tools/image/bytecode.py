"""Compiling MicroPython source with mpy-cross."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

_LITERAL = rb"""\d[\dA-Fx_ *<]*?|b?"[^\n]*?"|\((?:[\d(), ]|b?"[^"\n]*"|False)+\)"""
_PRIVATE_CONSTANT = re.compile(rb"^(_[A-Z0-9_]+) = (" + _LITERAL + rb")(?=  #|\r?$)", re.MULTILINE)
_TYPE_CHECKING = re.compile(rb"^TYPE_CHECKING = False(\r?\n)if TYPE_CHECKING:", re.MULTILINE)


def compile_module(name: str, source: bytes) -> bytes:
    """Compile one of her modules, with its constants folded and its line numbers kept.

    Each name in a module takes a Pico 0.1 ms to load. MicroPython's const() does away with a
    private constant's name, but the source cannot say it, because CPython runs it too.
    """
    source = _TYPE_CHECKING.sub(rb"\1if False:", source)
    return compile_source(name, _PRIVATE_CONSTANT.sub(rb"\1 = const(\2)", source))


@functools.cache
def compile_source(name: str, source: bytes) -> bytes:
    """Return the bytecode, or raise SyntaxError with the line."""
    # Plain bytecode loads on both chips. Naming the source keeps this computer's paths out of it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "module.py").write_bytes(source)
        process = mpy_cross.run(
            "-s", name, "module.py", cwd=folder, stderr=subprocess.PIPE, errors="replace"
        )
        complaint = process.communicate()[1]
        if process.returncode:
            cause = " ".join(line.strip() for line in complaint.splitlines()[-2:])
            raise SyntaxError(cause.replace('File "module.py", ', ""))
        return Path(folder, "module.mpy").read_bytes()
