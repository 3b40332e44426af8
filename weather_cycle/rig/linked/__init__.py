"""Weather on linked assets, with their libraries untouched."""
