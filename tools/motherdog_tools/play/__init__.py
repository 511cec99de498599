"""The games on a computer: simulation, reports and the terminal. These need CPython."""
