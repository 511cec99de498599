"""A model of MicroPython's heap on a Pico."""
