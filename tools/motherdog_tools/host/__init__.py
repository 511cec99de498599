"""This computer: its console, the user's files, errors, and the programs that we download."""
