"""How this copy was built."""

import functools
import warnings

from . import _core


def build_info() -> dict[str, str]:
    """The version, and the vector instructions in use: "plain" in a build without Highway.

    >>> sorted(build_info())
    ['vector_target', 'version']
    """
    return {"version": _core.version, "vector_target": _core.vector_target}


def warn_if_slow(rows: int) -> None:
    if rows >= 100_000 and _core.vector_target == "plain":
        _warn_once()


@functools.cache
def _warn_once() -> None:
    warnings.warn(
        "this is the slow build of mirante, without vector instructions; install Highway (libhwy-dev) and build again",
        RuntimeWarning,
        stacklevel=4,
    )
