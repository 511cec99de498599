"""How much `mother-dog sound import` takes. Apart, so that its help needs no heavy library."""

MAX_FILES = 64
MAX_FILE_BYTES = 4_000_000_000  # This allows five minutes of a phone's 4K video.
MAX_MINUTES = 5
MAX_TRACKS = 8
# All channels count, at her rate. This is 240 MB, or five minutes of nine channels.
MAX_SAMPLES = 60_000_000
RATES_HZ = (4000, 384_000)
