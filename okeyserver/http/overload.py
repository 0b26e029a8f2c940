"""How many clients may wait in a lane that more of them want than it can serve.

A request that queues only to expire costs many times as much as one that is refused at once. So the room follows the
pace at which the lane has been serving the crowd.
"""

from collections import deque

from okeyserver.http.visits import Visit

# Fewer waiting clients than this are no crowd. They may leave threads idle, so their pace says nothing either.
CROWD = 16
MIN_ROOM = 128
RETRY_SECONDS = 1
MAX_REMEMBERED = 50_000
# The part of the lane's patience that its room should take, and the part in which a crowd is only a burst.
_ROOM_PART, _BURST_PART = 3 / 4, 1 / 4
# Those who come back too soon get one part in this many, so that there is room for those who do not.
# Less would shorten others' waits, but leave the threads idle at times.
_HASTY_SHARE = 4


class Overload:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._crowded_since = 0.0
        self._starts: deque[float] = deque()
        # By client and method, so that asking for views too eagerly does not cost a player their move.
        self._told_to_wait_until: dict[tuple[str, str], float] = {}

    def note_start(self, now: float) -> None:
        self._starts.append(now)
        while self._starts[0] < now - self._patience:
            self._starts.popleft()

    def refuses(self, visit: Visit, clients_waiting: int, now: float) -> bool:
        """It must be asked about every request, since that is how it sees a crowd form. It remembers a refusal."""
        if clients_waiting < CROWD:
            self._crowded_since = now
            self._starts.clear()
            return False
        asker, seen = (visit.client, visit.scope["method"]), min((now - self._crowded_since) / self._patience, 1)
        room = max(len(self._starts) * _ROOM_PART / max(seen, _BURST_PART), MIN_ROOM)
        if now < self._told_to_wait_until.get(asker, 0):
            if clients_waiting < room / _HASTY_SHARE:
                return False
        elif clients_waiting < room or seen < _BURST_PART:
            return False
        if len(self._told_to_wait_until) >= MAX_REMEMBERED:
            self._told_to_wait_until.clear()
        self._told_to_wait_until[asker] = now + RETRY_SECONDS
        return True
