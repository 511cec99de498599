"""Start-up, the loop and the self-test: what joins the dog to her drivers on a Pico."""
