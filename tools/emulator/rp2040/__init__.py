"""The Pico's chip, on rp2040py."""
