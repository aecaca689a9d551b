"""Experiments that refine while someone watches. Each part of a screen's results has a file."""
