"""The chip and its board. They know pins, buses and the supply, and nothing of the toy."""
