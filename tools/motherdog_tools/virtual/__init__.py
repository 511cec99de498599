"""The virtual Pico, written in the subset that CPython and MicroPython share.

`chip/` is the silicon and its board, `runtime/` is MicroPython on that chip, `parts/` is what is
soldered to it, and `toy.py` puts them together.
"""
