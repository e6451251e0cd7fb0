"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def save_all(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its target first, and only then move them into place."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if path.exists() and not path.is_file():  # A pipe or device cannot be replaced.
                path.write_bytes(data)
                continue
            target = path.resolve()
            draft = target.with_name(f".ggc-{os.urandom(6).hex()}.tmp")
            with draft.open("xb") as file:
                drafts[target] = draft
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
