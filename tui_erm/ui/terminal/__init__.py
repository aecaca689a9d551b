"""A terminal driver for Textual that survives poor links, stray bytes and sudden hang-ups."""
