"""The bolt."""
