"""What a run gives the user: sound, plots, waveforms and pictures of screens."""
