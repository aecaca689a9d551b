"""`serve`: a playground for each guest, over SSH or in a browser."""
