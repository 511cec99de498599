"""The drivers work the chip and what is wired to it. The rules of the game are not here."""
