"""The sound track."""
