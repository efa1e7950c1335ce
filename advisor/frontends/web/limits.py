"""How much a visitor may ask of the server."""

from collections import OrderedDict
from dataclasses import dataclass, field

BODY_BYTES = 16_384
ITEMS_A_SEARCH = 50
MOVES_A_TURN = 20
TURNS = 200
OPEN_A_VISITOR = 5
KEPT_IN_MEMORY = 1_000  # the others are resumed from the store when they are next wanted
REQUESTS_A_MINUTE = 600
NEW_VISITORS_A_MINUTE = 300  # from one address
_KEYS_REMEMBERED = 50_000


@dataclass
class RateLimiter:
    """A rate limiter with a token bucket for each key: a minute's worth, refilled evenly."""

    a_minute: int
    _buckets: OrderedDict[str, tuple[float, float]] = field(default_factory=OrderedDict)

    def __contains__(self, key: str) -> bool:
        return key in self._buckets

    def spend(self, key: str, now: float) -> bool:
        """Take a token from the key's bucket, and return whether there was one."""
        tokens, then = self._buckets.pop(key, (self.a_minute, now))
        tokens = min(tokens + (now - then) * self.a_minute / 60, self.a_minute)
        has_token = tokens >= 1
        self._buckets[key] = (tokens - 1 if has_token else tokens), now
        if len(self._buckets) > _KEYS_REMEMBERED:
            self._buckets.popitem(last=False)
        return has_token
