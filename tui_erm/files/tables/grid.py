"""A fast way through plain text: columns of labels are read without making a string of each cell."""

from dataclasses import dataclass

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Numbers

NEWLINE, SPACE = ord("\n"), ord(" ")
KEY_BYTES = 8
MASKS = np.array([256**length - 1 for length in range(KEY_BYTES + 1)], dtype=np.uint64)


@dataclass(frozen=True)
class TwoValued:
    """Cells that hold at most two spellings."""

    first: str
    second: str
    is_second: Bools

    def __len__(self) -> int:
        return len(self.is_second)

    def cells(self) -> list[str]:
        """The cells one by one."""
        return [self.second if flag else self.first for flag in self.is_second.tolist()]


Cells = list[str] | TwoValued


def split_plain(text: str, delimiter: str, width: int, label: int) -> list[Cells] | None:
    """The columns of some whole lines, or None if they have quotes, blank labels or the wrong width."""
    text = text.replace("\r\n", "\n") if "\r" in text else text
    if any(character in text for character in '"\r\0') or not text.endswith("\n"):
        return None
    data = text.encode() + bytes(KEY_BYTES)
    raw = np.frombuffer(data, dtype=np.uint8)
    line_ends = raw == NEWLINE
    ends = np.flatnonzero(line_ends | (raw == ord(delimiter)))
    if len(ends) != np.count_nonzero(line_ends) * width or not line_ends[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1]).reshape(-1, width)
    lengths = ends.reshape(-1, width) - starts
    if not lengths[:, label].all() or (raw[starts[:, label]] <= SPACE).any():
        return None

    # A short cell's bytes, taken as one integer, tell it from every other cell.
    windows: Numbers = np.ndarray(len(data) - KEY_BYTES, dtype="<u8", buffer=data, strides=(1,))
    keys = windows.take(starts) & MASKS.take(lengths, mode="clip")
    columns = [_two_valued(keys[:, at].copy()) if lengths[:, at].max() <= KEY_BYTES else None for at in range(width)]
    cells = [] if all(columns) else text[:-1].replace("\n", delimiter).split(delimiter)
    return [column or cells[at::width] for at, column in enumerate(columns)]


def _two_valued(keys: Numbers) -> TwoValued | None:
    is_second = keys != keys[0]
    second = keys[is_second.argmax()]
    if (is_second & (keys != second)).any():
        return None
    return TwoValued(_spelling(int(keys[0])), _spelling(int(second)), is_second)


def _spelling(key: int) -> str:
    return key.to_bytes(KEY_BYTES, "little").rstrip(b"\0").decode()
