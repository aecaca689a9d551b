"""Writing a file whole or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from tui_erm.errors import InputError
from tui_erm.notation import plain


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves any old file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".tui-erm-{secrets.token_hex(6)}.part"
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {plain(str(path))}: it is not an ordinary file.")
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {plain(str(path))}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
