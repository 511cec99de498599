"""`make bench`: each module measures one part, and yields its figures from `figures()`."""
