"""These modules draw the wiring pictures from the builds."""
