"""Write results so that they appear whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus_tools.document import InputError
from corpus_tools.files.names import is_wanted


@contextmanager
def atomic_output(
    path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()
) -> Iterator[Path]:
    """Yield an empty temporary file, which becomes `path` if the block ends without an error.

    Raise InputError at once if `path` is one of the `inputs`, is a file that would be read from an
    input folder, or cannot be written.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.part{target.suffix}"
    try:
        is_device = Path(path).exists() and not target.is_file()
        if target.is_dir():
            raise InputError(f"{path}: is a folder; give the name of a file to write")
        if not is_device:
            if target.exists() and any(_would_read(source, target) for source in inputs):
                raise InputError(f"{path}: is also an input; write the output elsewhere")
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
    except FileNotFoundError:
        raise InputError(f"{path}: cannot be written, as its folder does not exist") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({str(error.strerror).lower()})") from None
    if is_device:
        # Such as /dev/stdout or a pipe, which must not be replaced by a file.
        yield Path(path)
        return
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _would_read(source: str | os.PathLike[str], target: Path) -> bool:
    if source == "-":
        return os.path.samestat(os.fstat(0), target.stat())
    path = Path(os.path.realpath(source))
    if path.is_dir():
        return target.is_relative_to(path) and is_wanted(target.relative_to(path).as_posix())
    return path.exists() and path.samefile(target)
