"""How much of the machine there is to use."""

import math
import os
import threading
from contextlib import ContextDecorator
from functools import cache
from pathlib import Path
from typing import Any


@cache
def count_cores() -> int:
    """The cores that this process may use, minding affinity and a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):
        return cores or 1
    return min(cores or 1, math.ceil(quota / period))


class _OneBlasThread(ContextDecorator):
    """Keeps NumPy's products on the calling thread, while any thread is inside this context.

    A page's matrices are small. On busy cores, BLAS's threads make them ten times slower.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit = _blas().limit(limits=1)
            self._inside += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
