import os
from contextlib import contextmanager, suppress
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


@pytest.fixture(scope="session")
def local_cluster():
    """Start two Dask worker processes on the loopback address, for tests that kill them."""
    distributed = pytest.importorskip("distributed")

    @contextmanager
    def start(**options):
        cluster = distributed.LocalCluster(
            n_workers=2,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            silence_logs=50,
            **options,
        )
        try:
            yield cluster
        finally:
            # Closing a cluster while it restarts a worker can hang for good.
            with suppress(TimeoutError), distributed.Client(cluster) as client:
                client.wait_for_workers(2, timeout=30)
            with suppress(TimeoutError):
                cluster.close(timeout=30)

    return start
