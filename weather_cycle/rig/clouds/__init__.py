"""The clouds' shadows, and pinning the clouds."""
