from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.core.cache.backends.redis import RedisCache

from league.config import outages


def _or_else(method: Callable[..., Any], fallback: Callable[..., Any]) -> Any:
    @wraps(method)
    def forgiving(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        work = partial(method, self, *args, **kwargs)
        return outages.breaker.attempt(work, otherwise=fallback(*args, **kwargs))

    return forgiving


class ForgivingRedisCache(RedisCache):
    """While Redis is away the cache is simply empty, so results can still be entered."""

    get = _or_else(RedisCache.get, lambda key, default=None, version=None: default)
    get_many = _or_else(RedisCache.get_many, lambda *args, **kwargs: {})
    incr = _or_else(RedisCache.incr, lambda key, delta=1, version=None: delta)
    add = _or_else(RedisCache.add, lambda *args, **kwargs: True)
    set = _or_else(RedisCache.set, lambda *args, **kwargs: None)
    set_many = _or_else(RedisCache.set_many, lambda data, *args, **kwargs: list(data))
    touch = _or_else(RedisCache.touch, lambda *args, **kwargs: False)
    has_key = _or_else(RedisCache.has_key, lambda *args, **kwargs: False)
    delete = _or_else(RedisCache.delete, lambda *args, **kwargs: False)
    delete_many = _or_else(RedisCache.delete_many, lambda *args, **kwargs: None)

    def clear(self) -> None:
        """Only this site's keys. Django's would empty the whole Redis database, broker and all."""
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(self.make_key("*")):
            client.delete(key)
