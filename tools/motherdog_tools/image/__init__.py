"""What goes into a Pico's flash, real or virtual. `flashing` gets it there."""
