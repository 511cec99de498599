"""The Pico 2's chip, on rp2350js."""
