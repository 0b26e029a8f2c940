"""Partners. Nobody is paired with someone whom they did not name, unless they named nobody."""

from collections import Counter

from django.db.models import Q, QuerySet

from games.models import Entrant, Tournament
from games.models.games import UNFINISHED
from games.tables.invitations import INVITATIONS
from games.tournaments.editing import Edit, editing
from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players.models import Player
from players.social import blocks


def seek(edit: Edit, entrant: Entrant, wanted: Player | None) -> None:
    """Pairs the entrant if the other is willing, and otherwise asks them. With no name, it accepts a request."""
    others = edit.tournament.entrants.exclude(pk=entrant.pk).order_by("pk")
    if entrant.partner:
        if wanted and wanted.id != entrant.partner.player_id:
            raise invalid("partner", Sentence("You already have a partner, and pairs stay together."))
        return
    if wanted is None:
        if asker := others.filter(state="entered", partner=None, asked=entrant.player_id, unheard=False).first():
            _pair(entrant, asker)
        else:
            edit.tournament.entrants.filter(pk=entrant.pk).update(asked=None)
        return
    other = others.filter(player=wanted).first()
    if other and (other.partner_id or other.state != "entered"):
        raise invalid("partner", Sentence("{name} is not free to be your partner.", name=wanted.name))
    known = blocks.among({entrant.player_id, wanted.id})
    if (entrant.player_id, wanted.id) in known:
        raise Problem("forbidden", blocks.your_own_block(wanted))
    # One who is blocked or declined is not told so. Their request just stays unanswered, even if they repeat it.
    heard = not known and not (entrant.unheard and entrant.asked_id == wanted.id)
    if other and other.asked_id in (None, entrant.player_id) and heard:
        _pair(entrant, other)
    elif entrant.asked_id != wanted.id:
        INVITATIONS.spend(entrant.player_id)
        entrant.asked, entrant.unheard = wanted, not heard
        entrant.save(update_fields=["asked", "unheard"])
        if heard:
            edit.tell(wanted.id, "partner_wanted", **{"from": entrant.player_id})


def decline(askers: QuerySet[Entrant], player: Player) -> bool:
    """False if none of them was waiting. They are not told, and the player can still agree later by naming one."""
    return askers.filter(asked=player, unheard=False).update(unheard=True) > 0


def unheard(tournament_id: str) -> dict[str, set[str]]:
    """By player, those whose requests are kept from them. Everyone else sees these, so that no asker can tell."""
    found: dict[str, set[str]] = {}
    requests = Entrant.objects.filter(tournament=tournament_id, unheard=True, asked__isnull=False)
    for asked_id, asker_id in requests.values_list("asked", "player"):
        found.setdefault(asked_id, set()).add(asker_id)
    return found


def part(blocker: Player, blocked: Player) -> None:
    """A new block declines the blocked player's requests, and withdraws the blocker's."""
    between = Entrant.objects.filter(Q(player=blocked, asked=blocker) | Q(player=blocker, asked=blocked))
    for tournament_id in between.filter(tournament__status__in=UNFINISHED).values_list("tournament", flat=True):
        with editing(tournament_id):
            between.filter(tournament=tournament_id, player=blocked).update(unheard=True)
            between.filter(tournament=tournament_id, player=blocker).update(asked=None)


def pair_the_willing(tournament: Tournament) -> None:
    for one, other in willing(tournament):
        _pair(one, other)


def willing(tournament: Tournament) -> list[tuple[Entrant, Entrant]]:
    """How those who named nobody would be paired: in the order in which they came, unless a block is in the way."""
    single = list(tournament.entrants.filter(state="entered", partner=None, asked=None).order_by("pk"))
    blocked = set(map(frozenset, blocks.among([entrant.player_id for entrant in single])))
    # Those with the least choice choose first, or the last two might be the ones who cannot sit together.
    ruled_out = Counter(player_id for pair in blocked for player_id in pair)
    single.sort(key=lambda entrant: -ruled_out[entrant.player_id])
    found = []
    while single:
        first = single.pop(0)
        if other := next((each for each in single if {first.player_id, each.player_id} not in blocked), None):
            single.remove(other)
            found.append((first, other))
    return found


def _pair(one: Entrant, other: Entrant) -> None:
    for entrant, partner in ((one, other), (other, one)):
        entrant.partner, entrant.asked = partner, None
        entrant.save(update_fields=["partner", "asked"])
