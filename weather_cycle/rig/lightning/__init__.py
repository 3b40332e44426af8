"""The flash and the bolt."""
