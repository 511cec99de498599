"""Diggity Dog and Polly Pudel.

The modules in this folder run unchanged on CPython and MicroPython. They read no clock and no
keyboard: whoever drives them brings each roll, move and claim.
"""
