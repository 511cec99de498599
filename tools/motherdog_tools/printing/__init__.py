"""Both games, and the sheets for a bought box, as PDFs, to print and cut out."""

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
