"""How much `mother-dog sound import` takes. Apart, so that its help needs no heavy library."""

MAX_FILES = 64
MAX_FILE_BYTES = 4_000_000_000  # five minutes of a phone's 4K video
MAX_MINUTES = 5
MAX_TRACKS = 8
MAX_SAMPLES = 60_000_000  # over all channels, at her rate: 240 MB, or five minutes of nine
RATES_HZ = (4000, 384_000)
