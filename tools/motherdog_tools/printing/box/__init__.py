"""The body for a builder with no 3D printer: a bought box, in a paper sleeve."""
