"""Left empty. The importer fills it for each `from x import *`, which needs a real module."""
