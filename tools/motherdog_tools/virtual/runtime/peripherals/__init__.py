"""The classes and functions of `machine` and `rp2` that drive the chip's peripherals."""
