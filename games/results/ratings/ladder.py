"""Rates a variant's games in the order that their logs give: by the time that they ended, then by id.

Games do not always commit in that order. One that arrives late is put in its place, and the few after it are rated
again, so the ratings never depend on who won a race.

Bot accounts and people never share a rated game, so their ratings are two pools that cannot move each other.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from django.db.models import QuerySet

from games.engine.sides import side
from games.models import RatedSeat, Rating
from games.results.ratings.skill import NEW_PLAYER, PROVISIONAL_GAMES, Placing, Skill, forfeits, rate
from games.store.states import GameState
from okeyserver.infra import locks

# What the log says of a seat. The other columns follow from these, and from the games before.
FACTS = ("seat", "player_id", "variant", "at", "side", "rank", "forfeited")
_FIGURES = (*Skill._fields, "change")
_STANDING = (*Skill._fields, "established", "bot")
_BATCH = 500


def rated_seats(state: GameState, at: datetime) -> list[RatedSeat]:
    """Unsaved and not rated yet. A game that staff ended has no result, and so has none."""
    match = state.match
    if not state.game.rated or match.status != "finished" or match.ranks is None:
        return []
    return [
        RatedSeat(
            game_id=state.game.id,
            seat=seat.number,
            player_id=seat.player_id,
            variant=match.variant,
            at=at,
            side=side(seat.number, match.rules.teams)[0],
            rank=match.ranks[seat.number],
            forfeited=forfeits(match.sitter(seat.number)),
            change=0,
            **NEW_PLAYER._asdict(),
        )
        for seat in state.seats
        if seat.player_id
    ]


def record(seats: list[RatedSeat]) -> bool:
    """False, with nothing done, while the variant is being rated afresh. That takes long, and play must not wait."""
    variant = seats[0].variant
    if not locks.try_sharing(f"rerating {variant}"):
        return False
    locks.lock(f"ratings {variant}")
    RatedSeat.objects.bulk_create(seats, ignore_conflicts=True)
    rate_from(variant, seats[0].at)
    return True


def lock_to_rerate(variant: str) -> None:
    locks.lock(f"rerating {variant}")


def rate_from(variant: str, since: datetime | None) -> None:
    """Rates the games that ended from `since` on, or all of them. The caller holds the variant's lock."""
    skills: dict[str, Skill] = {}
    RatedSeat.objects.bulk_create(
        _misrated(variant, since, skills),
        _BATCH,
        update_conflicts=True,
        update_fields=_FIGURES,
        unique_fields=["game", "seat"],
    )
    if since is None:
        Rating.objects.filter(variant=variant).delete()
    ratings = [
        Rating(player_id=player, variant=variant, **dict(zip(_STANDING, standing, strict=True)))
        for player, *standing in _standings(variant, since, skills)
    ]
    Rating.objects.bulk_create(
        ratings, _BATCH, update_conflicts=True, update_fields=_STANDING, unique_fields=["player", "variant"]
    )


def differs(variant: str) -> bool:
    """Whether rating all of the variant's games again would change anything."""
    skills: dict[str, Skill] = {}
    if any(_misrated(variant, None, skills)):
        return True
    stored = Rating.objects.filter(variant=variant).values_list("player", *_STANDING)
    return set(stored) != set(_standings(variant, None, skills))


def _seats(variant: str, since: datetime | None) -> QuerySet[RatedSeat]:
    seats = RatedSeat.objects.filter(variant=variant)
    return seats.filter(at__gte=since) if since else seats


def _standings(
    variant: str, since: datetime | None, skills: dict[str, Skill]
) -> list[tuple[str, float, float, int, bool, bool]]:
    """Each player's id, and then their `_STANDING`."""
    bots = set(_seats(variant, since).filter(player__is_bot=True).values_list("player", flat=True).distinct())
    return [(player, *skill, skill.games >= PROVISIONAL_GAMES, player in bots) for player, skill in skills.items()]


def _misrated(variant: str, since: datetime | None, skills: dict[str, Skill]) -> Iterator[RatedSeat]:
    """Each seat whose figures are not right yet, with the right ones set. `skills` follows along."""
    seats = _seats(variant, since).order_by("at", "game_id", "seat")
    for _, same in groupby(seats.iterator(), lambda seat: seat.game_id):
        table = list(same)
        before = [skills.get(seat.player_id) or _skill_before(seat, since) for seat in table]
        after = rate(before, [Placing(seat.side, seat.rank, seat.forfeited) for seat in table])
        for seat, old, new in zip(table, before, after, strict=True):
            skills[seat.player_id], change = new, round(new.rating - old.rating, 4)
            if (seat.rating, seat.deviation, seat.games, seat.change) != (*new, change):
                seat.rating, seat.deviation, seat.games, seat.change = *new, change
                yield seat


def _skill_before(seat: RatedSeat, since: datetime | None) -> Skill:
    if since is None:
        return NEW_PLAYER
    earlier = RatedSeat.objects.filter(player=seat.player_id, variant=seat.variant, at__lt=since)
    last = earlier.order_by("-at", "-game_id").values_list(*Skill._fields).first()
    return Skill(*last) if last else NEW_PLAYER
