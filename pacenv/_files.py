"""Writes files so that readers, and a crash, see either the old content or the new."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raises now the OSError that writing `path` would raise later, when work could be lost."""
    # Such a name leads to whatever file the shell has redirected it to, perhaps a log.
    if str(path.absolute()).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
        raise FileExistsError(errno.EEXIST, "it is a stream, not a regular file", str(path))
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(path.parent))
    if path.exists() and not path.is_file():
        raise FileExistsError(errno.EEXIST, "it is not a regular file", str(path))
    for needed in (path, path.parent):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only", str(needed))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block ends without an error."""
    check_writable(path)
    path = Path(os.path.realpath(path))  # Replace what a link points to, not the link.
    scratch = path.with_name(f".pacenv-{secrets.token_hex(8)}.tmp")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
