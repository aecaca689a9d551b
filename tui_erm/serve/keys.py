"""The server's own key, and the keys that it admits."""

import os
import sys
from pathlib import Path

import asyncssh

from tui_erm.errors import InputError
from tui_erm.notation import quoted


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once and kept, so that guests are not warned of a changed host."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        key = asyncssh.read_private_key(path)
        if sys.platform != "win32" and path.stat().st_mode & 0o077:  # Windows has no such modes
            raise InputError(f"Other users can read the host key. Run: chmod 600 {path}")
    except OSError as error:
        raise InputError(f"Cannot use the host key {path}: {error.strerror}.") from None
    except asyncssh.KeyImportError as error:
        raise InputError(f"{path} is not a private key without a passphrase: {error}.") from None
    return key


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Each line is read alone first, since asyncssh skips a damaged one silently."""
    try:
        lines = path.read_text("utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    entries = {number: line for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")}
    advice = "Give one a line, as in ~/.ssh/authorized_keys."
    if not entries:
        raise InputError(f"{path} holds no public key. {advice}")
    for number, line in entries.items():
        try:
            asyncssh.import_authorized_keys(line)
        except ValueError:
            raise InputError(f"Line {number} of {path} is not a public key: {quoted(line)}. {advice}") from None
    return asyncssh.import_authorized_keys("\n".join(entries.values()))
