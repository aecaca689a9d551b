"""Keeping a guest's memory small, where the C library is glibc. Elsewhere these do nothing."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from malloc.h
FREED_BYTES_KEPT = 4 << 20
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_little_freed_memory() -> None:
    """The launcher lets a process keep 60 MB for speed, which a hundred guests cannot afford."""
    if _GLIBC:
        for threshold in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            _GLIBC.mallopt(threshold, FREED_BYTES_KEPT)


def give_back_freed_memory() -> None:
    """By itself, glibc gives back only what lies at the top of its heap."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
