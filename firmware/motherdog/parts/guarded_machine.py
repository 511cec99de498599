"""What a family's code gets for `import machine`. pin_guard.py fills it.

It has to be a real module: before 1.28, `import *` from any other object crashes MicroPython.
"""
