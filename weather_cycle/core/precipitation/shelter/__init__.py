"""The shelter map: what the rain meets on its way down."""
