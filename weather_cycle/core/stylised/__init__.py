"""The painted look."""
