"""`--runtime chip`: the virtual toy's parts, on an emulated chip that runs real MicroPython.

The emulator is rp2350js. It runs in Node.js, with our side of it in `js/`.
"""
