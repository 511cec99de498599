"""A second opinion on the drivers: real MicroPython on an emulated RP2040 or RP2350."""
