import os

import psutil


def thread_count() -> int:
    """Physical cores that this process may use: hyperthreads slow these models down."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(psutil.cpu_count(logical=False) or 1, allowed or 1, 8)
