"""Start-up, the loop and the self-test join the dog to her drivers on a Pico."""
