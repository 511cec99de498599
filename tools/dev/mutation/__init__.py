"""The mutation runner: it changes the firmware in small ways, and sees whether a test fails."""
