"""How much of the machine there is to use."""

import math
import os
from functools import cache
from pathlib import Path


@cache
def count_cores() -> int:
    """The cores that this process may use, minding affinity and a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):
        return cores or 1
    return min(cores or 1, math.ceil(quota / period))
