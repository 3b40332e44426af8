"""From the controls and their keys to the State at any frame."""
