"""Tables of examples, read from CSV files as people save them."""

from tui_erm.files.tables.reader import read_dataset

__all__ = ["read_dataset"]
