"""One driver by itself, for limits that are too fine to see through her pins."""

from toybox import at_prompt


def driver(name, **stand_ins):
    """Return a fresh module of motherdog.pico, with these of its names replaced."""
    module = at_prompt(f"from motherdog.pico import {name} as module").interpreter.main["module"]
    for key, stand_in in stand_ins.items():
        getattr(module, key)  # so that a rename cannot leave the real one in use
        setattr(module, key, stand_in)
    return module
