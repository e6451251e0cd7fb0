import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora, which the project does not redistribute."""
    folder = Path(os.environ.get("GGC_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public corpora are absent; point GGC_DATA at them")
    return folder


@pytest.fixture(scope="session")
def example_article():
    return ROOT / "examples" / "article.txt"
