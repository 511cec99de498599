"""These modules name bones with the colour sensor, and referee the game.

sensor.py and chips.py look for a sensor. The rest is loaded only once one has answered.
"""
