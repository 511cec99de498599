collect_ignore = ["released"]  # test_released_games.py plays each of these on its own toy.
