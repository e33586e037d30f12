"""What formulas stand for, and arithmetic on it. Nothing here knows of formulas or names."""
