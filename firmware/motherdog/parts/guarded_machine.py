"""A family's code gets this module for `import machine`. pin_guard.py fills it.

It has to be a real module: before 1.28, `import *` from any other object crashes MicroPython.
"""
