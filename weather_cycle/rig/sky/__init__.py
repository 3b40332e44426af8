"""The World, the lamps, and lights that come on at dusk."""
