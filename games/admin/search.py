"""What staff may type into a search box to mean a player or a game."""

import re
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Collate, Lower
from django.db.models.lookups import Contains

from games.models import Game, Membership, Tournament
from games.tables.codes import game_with_code, plain_code
from players.models import Player
from players.names import fold, folded

_ID = re.compile(r"[A-Za-z0-9]{16,}")


def mentions(column: str, typed: str) -> Q:
    return Q(Contains(folded(column), fold(typed)))


def players_meant(typed: str) -> QuerySet[Player]:
    """By id or link, or by part of a name or a username."""
    return Player.objects.filter(Q(pk__in=_ids(Player, typed)) | mentions("name", typed) | mentions("username", typed))


def games_meant(typed: str) -> QuerySet[Game]:
    """By id, link or code, or by one of its players."""
    theirs = Membership.objects.filter(player__in=players_meant(typed)).values("game")
    return Game.objects.filter(Q(pk__in=_ids(Game, typed)) | Q(pk=game_with_code(typed)) | Q(pk__in=theirs))


def tournaments_meant(typed: str) -> QuerySet[Tournament]:
    """By id, link, code or name, or by its organiser."""
    named = Q(pk__in=_ids(Tournament, typed)) | Q(code=plain_code(typed)) | mentions("name", typed)
    return Tournament.objects.filter(named | Q(organiser__in=players_meant(typed)))


def _ids(model: type[Model], typed: str) -> list[str]:
    """The ids in the text. Another letter case is tried only when none matches, since that reads every row."""
    ids = _ID.findall(typed)
    rows: QuerySet[Any] = model._default_manager.alias(small=Lower(Collate("pk", "C")))
    found = rows.filter(pk__in=ids) or rows.filter(small__in=[each.lower() for each in ids])
    return [row.pk for row in found]
