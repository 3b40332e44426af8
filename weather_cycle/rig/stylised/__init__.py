"""What the stylised looks put in a scene."""
