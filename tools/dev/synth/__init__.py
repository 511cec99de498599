"""Makes the sounds that she ships with. The project's own chore, so the wheel leaves it out."""
