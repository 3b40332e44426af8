"""The property group and the N-panel."""
