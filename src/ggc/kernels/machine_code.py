"""Run a lean kernel from cached machine code, without importing numba.

Importing numba and loading one cached kernel takes longer than summarizing an article. A kernel
that allocates nothing needs none of numba's runtime, so numba compiles it once, to an object file
in the user's cache folder, which later processes load with llvmlite alone.
"""

import ctypes
import hashlib
import os
import struct
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from ggc.kernels.jit import Kernel

_ENTRY = "entry"
_DIGEST_SIZE = hashlib.sha256().digest_size


class MachineCode:
    """A lean kernel that returns an integer and takes ints, floats, arrays and tuples of those."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._entries: dict[str, Callable[[bytes], int] | None] = {}
        self._engines: list[Any] = []  # They own the code.
        self._lock = threading.Lock()

    def bind(
        self, *fixed: Any, on_compile: Callable[[], object] | None = None
    ) -> Callable[..., int]:
        """Return the kernel with its first arguments fixed; they are converted only once."""
        fixed_layout, fixed_frame = _pack(fixed)

        def call(*rest: Any) -> int:
            layout, frame = _pack(rest)
            layout = fixed_layout + layout
            with self._lock:
                if layout not in self._entries:
                    self._entries[layout] = self._load(layout, fixed + rest, on_compile)
            entry = self._entries[layout]
            return entry(fixed_frame + frame) if entry else self._kernel(*fixed, *rest)

        return call

    def _load(
        self, layout: str, args: tuple[Any, ...], on_compile: Callable[[], object] | None
    ) -> Callable[[bytes], int] | None:
        """Return the entry point, or None where numba has to run the kernel itself."""
        if sys.platform == "win32":  # Its loader is untested.
            return None
        import llvmlite
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        # Code for the architecture's baseline suits every host that shares a home folder.
        target = llvm.Target.from_triple(llvm.get_process_triple())
        machine = target.create_target_machine(jit=True)
        key = hashlib.sha256(f"{llvmlite.__version__} {machine.triple} {layout}".encode())
        functions = _functions(self._kernel)
        for source in sorted({__file__, *(each.__globals__["__file__"] for each in functions)}):
            key.update(Path(source).read_bytes())
        # An upgrade may have replaced the files since their import, so the loaded code counts too.
        key.update(b"".join(sorted(each.__code__.co_code for each in functions)))
        name = f"{self._kernel.py_func.__name__}-{key.hexdigest()[:32]}.bin"
        path = user_cache_path("ggc") / name

        code = _read(path)
        if code is None:
            if on_compile:
                on_compile()
            code = _compile(self._kernel, args, machine)
            if code is None:
                return None
            _write(path, code)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        self._engines.append(engine)
        return ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)(
            engine.get_function_address(_ENTRY)
        )


def _pack(values: tuple[Any, ...]) -> tuple[str, bytes]:
    """Describe the values' types, and lay the values out as numba does, in words of 8 bytes."""
    layout, frame = "", b""
    for value in values:
        if isinstance(value, np.ndarray):
            if not value.flags.carray:
                raise ValueError("Machine code takes only contiguous, writable arrays.")
            # Two null owners, then the fields of numba's array model.
            words = (
                0,
                0,
                value.size,
                value.itemsize,
                value.ctypes.data,
                *value.shape,
                *value.strides,
            )
            kind, packed = f"{value.dtype.str}{value.ndim}", struct.pack(f"{len(words)}q", *words)
        elif isinstance(value, tuple):
            kind, packed = _pack(value)
        else:
            kind = {int: "q", float: "d"}[type(value)]
            packed = struct.pack(kind, value)
        layout += f"({kind})"
        frame += packed
    return layout, frame


def _functions(kernel: Kernel) -> set[Callable[..., Any]]:
    """Return the Python function of the kernel and of every kernel that it calls."""
    code, scope = kernel.py_func.__code__, kernel.py_func.__globals__
    callees = [scope[name] for name in code.co_names if isinstance(scope.get(name), Kernel)]
    return {kernel.py_func}.union(*map(_functions, callees))


def _compile(kernel: Kernel, args: tuple[Any, ...], machine: Any) -> bytes | None:
    """Return an object file whose entry takes `_pack`'s frame; None if it would need numba."""
    import llvmlite.binding as llvm
    import numba

    if numba.config.DISABLE_JIT or numba.config.BOUNDSCHECK:  # type: ignore[attr-defined]
        return None
    signature = numba.int64(numba.types.CPointer(numba.typeof(args)))
    options: dict[str, Any] = {"_nrt": False}
    entry = numba.cfunc(signature, **options)(lambda frame: kernel(*frame[0]))
    module = llvm.parse_assembly(entry.inspect_llvm())
    module.get_function(entry.native_name).name = _ENTRY

    # Once the rest is private, LLVM sees that nothing raises and drops the calls into Python.
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != _ENTRY:
            symbol.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    builder.getModulePassManager().run(module, builder)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not symbol.name.startswith("llvm."):
            return None
    return machine.emit_object(module)


def _read(path: Path) -> bytes | None:
    """Return the cached code, unless it is missing or damaged."""
    with suppress(OSError):
        content = path.read_bytes()
        if hashlib.sha256(content[_DIGEST_SIZE:]).digest() == content[:_DIGEST_SIZE]:
            return content[_DIGEST_SIZE:]
    return None


def _write(path: Path, code: bytes) -> None:
    """Store the code atomically. Without a writable folder, each process compiles for itself."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(hashlib.sha256(code).digest() + code)
        draft.replace(path)
