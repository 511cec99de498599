"""The modules that are frozen into a Pico's MicroPython. They hide those of their names in /lib."""

FROZEN = ("asyncio", "dht", "ds18x20", "neopixel", "onewire", "rp2")
