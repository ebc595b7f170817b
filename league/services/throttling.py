"""Counting what a caller does, in the cache that all processes share."""

import time

from django.core.cache import cache


def count_in_window(key: str, seconds: int) -> tuple[int, int]:
    """Counts one more. Gives the count so far, and the seconds until it starts again."""
    window, elapsed = divmod(int(time.time()), seconds)
    try:
        count = cache.incr(f"{key}:{window}")
    except ValueError:  # it is the window's first, or the cache could not keep the count
        cache.add(f"{key}:{window}", 1, timeout=2 * seconds)
        count = 1
    return count, seconds - elapsed
