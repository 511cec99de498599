"""The drivers, which know the chip and nothing of the game."""
