"""What turns her pins into sound, and the ear that names what it hears."""
