"""Plays with a toy that has a colour sensor."""

from toybox import names, play


def sniff(lines, **options):
    return play(lines, sensor=True, **options)


def said(toy):
    """Her cues in short, without the sniffs."""
    return [name.removeprefix("bone_") for name in names(toy, "cue") if name != "sniff"]


def steps(*actions, from_s=1, every_s=3):
    """Scenario lines, evenly spaced. A colour alone is a bone, shown for half of its time."""
    lines = []
    for index, action in enumerate(actions):
        at_s = from_s + index * every_s
        if action in ("red", "yellow", "green", "blue", "finger", "plain"):
            lines += [f"{at_s}s bone {action}", f"{at_s + every_s / 2}s bone none"]
        else:
            lines.append(f"{at_s}s {action}")
    return ";".join(lines)
