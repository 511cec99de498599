"""`make release`: everything that a family downloads, with the same bytes at every run."""
