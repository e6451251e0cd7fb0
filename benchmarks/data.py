"""Where the benchmarks find the public corpora, which the project does not redistribute."""

import os
from pathlib import Path

ROOT = Path(__file__).parent.parent


def data_path(relative: str) -> Path:
    """Return a path under the data folder, which the environment variable GGC_DATA can move."""
    path = Path(os.environ.get("GGC_DATA", ROOT.parent / "shared" / "data")) / relative
    if not path.exists():
        raise SystemExit(f"{path} is missing. Point GGC_DATA at the folder of public corpora.")
    return path
