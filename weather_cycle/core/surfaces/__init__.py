"""The water and snow that lie on things."""
