"""Each build is described here once: its parts, their nets, and what to buy."""
