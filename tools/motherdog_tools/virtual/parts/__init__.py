"""What is attached to the Pico. Each part knows only its own wires."""
