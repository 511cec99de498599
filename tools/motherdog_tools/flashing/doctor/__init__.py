"""The checks that `mother-dog doctor` runs on a connected Pico."""
