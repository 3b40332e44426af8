"""Water and snow on surfaces. Patterns lie in world space, and lengths are metres."""
