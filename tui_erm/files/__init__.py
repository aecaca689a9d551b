"""Reading and writing the files that users own."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the built-in scenarios inside the package; a checkout keeps them at the top level.
BUILT_IN = _PACKAGE / "scenarios" if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent / "scenarios"
