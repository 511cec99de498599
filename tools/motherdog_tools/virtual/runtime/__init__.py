"""MicroPython on the chip: `machine`, `rp2`, `time` and the rest, and the importer."""
