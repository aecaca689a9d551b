"""Tables of examples, read from CSV files as people save them, or from pandas and polars."""
