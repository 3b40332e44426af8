"""What is handed on: renders, passes, skies and files for farms."""
