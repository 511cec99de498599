"""These modules deal with faults, hangs, and cells that are too weak to start on."""
