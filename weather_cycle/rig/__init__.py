"""What lives in a scene: channels, handlers, world, lamps, rain and materials."""
