"""Making one UF2 file of MicroPython and the dog, to drag onto a Pico."""
