"""The colour sensor: its chips, and the light that reaches them."""
