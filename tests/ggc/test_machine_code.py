import subprocess
import sys

import numpy as np
import pytest

from ggc.kernels import machine_code
from ggc.kernels.jit import lean_kernel
from ggc.kernels.machine_code import MachineCode
from ggc.search.memetic import load_search

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows runs kernels by numba")


@lean_kernel
def scale_corner(pair, factor, extra):
    vector, matrix = pair
    matrix[1, 2] = vector[-1] * factor
    return len(vector) + matrix.shape[1] + extra


def older_scale_corner(pair, factor, extra):
    pair[1][1, 2] = pair[0][-1] * factor
    return 8 + extra


@lean_kernel
def refuse(value):
    if value < 0:
        raise ValueError("negative")
    return value


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(machine_code, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "ggc"


def compilations(dtype=np.int32):
    """Run the kernel as a new process would, check its result, and count how often it compiled."""
    calls, matrix = [], np.zeros((2, 3))
    pair = np.arange(5, dtype=dtype), matrix
    run = MachineCode(scale_corner).bind(pair, on_compile=lambda: calls.append(1))
    assert run(0.5, 100) == run(1.5, 100) == 108
    assert matrix.tolist() == [[0, 0, 0], [0, 0, 6]]
    return len(calls)


def test_code_is_compiled_once_for_each_set_of_types(cache):
    assert [compilations(), compilations(), compilations(np.float64)] == [1, 0, 1]
    assert len(list(cache.iterdir())) == 2


def test_code_loaded_before_an_upgrade_is_not_cached_for_the_new_files(cache, monkeypatch):
    compilations()
    monkeypatch.setattr(scale_corner.py_func, "__code__", older_scale_corner.__code__)
    assert compilations() == 1


def test_a_damaged_file_is_replaced(cache):
    compilations()
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert [compilations(), compilations()] == [1, 0]


def test_an_unusable_cache_folder_only_costs_time(cache):
    cache.write_text("a file in the folder's place")
    assert [compilations(), compilations()] == [1, 1]


def test_a_kernel_that_needs_python_is_left_to_numba(cache):
    with pytest.raises(ValueError, match="negative"):
        MachineCode(refuse).bind()(-1)
    assert not cache.exists()


def test_strided_arrays_are_refused():
    with pytest.raises(ValueError, match="contiguous"):
        MachineCode(scale_corner).bind(np.arange(6)[::2])


def test_a_warm_search_imports_nothing_heavy():
    load_search()
    script = (
        "import sys, ggc; assert 'numpy' not in sys.modules;"
        "from ggc.search.memetic import load_search; load_search(lambda: print('compiling'));"
        "print(*{'numba', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
