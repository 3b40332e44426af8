"""Open water."""
