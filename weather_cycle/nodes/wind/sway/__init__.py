"""Plants in the wind, as Geometry Nodes."""
