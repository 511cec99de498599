"""Tools for working on Mother Dog itself. The wheel leaves them out."""
