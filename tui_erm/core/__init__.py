"""The mathematics: NumPy only, with no terminal and no files."""
