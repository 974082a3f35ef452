"""The board as a picture for a README, and its progress as a badge."""
