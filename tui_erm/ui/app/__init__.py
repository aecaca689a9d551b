"""The Textual app: it shows the screen, passes on keys and clicks, and keeps the simulation on its own thread."""
