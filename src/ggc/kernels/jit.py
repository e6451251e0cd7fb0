"""The compile decorators. They import numba only when a kernel is first needed."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial, update_wrapper
from typing import Any

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class Kernel:
    """A function that numba compiles on its first call, from Python or from another kernel."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self.options: dict[str, Any] = _OPTIONS | options

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._dispatcher(*args, **kwargs)

    def __reduce__(self) -> str:
        """Pickle by name, as functions do."""
        return self.py_func.__qualname__

    @cached_property
    def _dispatcher(self) -> Any:
        import numba

        dispatcher = numba.njit(self.py_func, **self.options)
        with suppress(RuntimeError):  # No folder is writable: compile in every process.
            dispatcher.enable_caching()
        return dispatcher

    @cached_property
    def _numba_type_(self) -> Any:
        """What other kernels call. Leaving out the Python wrapper shortens compilation."""
        import numba

        options: dict[str, Any] = self.options | {"no_cpython_wrapper": True}
        self._callee = numba.njit(self.py_func, **options)  # Its type holds only a weak reference.
        return numba.typeof(self._callee)


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile lazily and cache on disk: ``@kernel``, or ``@kernel(fastmath=True)``.

    Kernels release the GIL, and divide by zero as NumPy does.
    """
    options = {"_nrt": True} | options
    return partial(Kernel, **options) if function is None else Kernel(function, **options)


def lean_kernel(function: Callable[..., Any]) -> Any:
    """Like `kernel`, for a function that allocates nothing, raises nothing and returns no array.

    It counts no references, so it compiles and runs faster and can run without numba's runtime.
    """
    return Kernel(function, _nrt=False)
