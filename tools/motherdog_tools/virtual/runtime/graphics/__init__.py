"""The `framebuf` module, which a real MicroPython draws for."""
