"""How the kernel is compiled, and where the result is kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding
from numba.core.caching import FunctionCache, UserProvidedCacheLocator
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def _sources_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


# Numba's own check misses an edit to a callee in another file.
CACHE_FOLDER = user_cache_path("freecell-arena") / f"solver-{_sources_digest()}"


class CacheLocator(UserProvidedCacheLocator):
    """Lets every copy of the same sources share one compilation, wherever it is installed."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return Path(py_file).parent.name

    def ensure_cache_path(self) -> None:
        """Numba would refuse a folder that it cannot write, even one that is filled."""
        with suppress(OSError):
            super().ensure_cache_path()


class _QuickCache(FunctionCache):
    """Numba readies its whole compiler before it reads the cache, for a third of a second."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        """With nowhere to keep it, each process compiles for itself."""
        with suppress(OSError):
            super().save_overload(sig, data)


# Loops here run a few times each. Unrolled or vectorised, they are slower, and slow to compile.
binding.set_option("", "--unroll-runtime=false")
vars(numba.config).update(
    LOOP_VECTORIZE=False,
    CACHE_DIR=str(CACHE_FOLDER),
    CACHE_LOCATOR_CLASSES=f"{__name__}.CacheLocator",
)

# The kernel allocates nothing, so it does without Numba's reference counting.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a function that only the kernel calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For a small function on the hot path, or one that takes whole arrays."""
    compile_inline = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, compile_inline(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, and releases the GIL."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _QuickCache(function)
    return cast(Function, dispatcher)
