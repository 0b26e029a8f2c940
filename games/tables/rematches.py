"""Playing again with the same seats."""

from games.models import Game
from games.store import states
from games.store.states import GameState
from games.tables import allowances, lobby, setup, welcome
from games.tables.setup import Place
from games.tables.visiting import visiting
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player
from players.social import blocks

_KEPT_FOR_REMATCH = (
    "variant",
    "visibility",
    "bot_delay_ms",
    "break_seconds",
    "turn_seconds",
    "turn_seconds_chosen",
    "hints",
    "hints_chosen",
    "chat",
)


def offer_or_join(game_id: str, player: Player, code: str | None) -> tuple[GameState, bool]:
    """The new game, and whether this call created it."""
    # Only a merge changes a seat once the game has started, so they can be read before its lock.
    people = [seat.player_id for seat in states.seats_of(game_id) if seat.player_id]
    with visiting(game_id, player, code, people) as change:
        old = change.game
        change.state.need_seat(player)
        if not change.match.over:
            raise Problem("not_ended", Sentence("A rematch follows the end of the game."))
        # One that was called off before it started does not use the rematch up.
        offered = Game.objects.filter(pk=old.rematch).exclude(status="abandoned", round=None).first()
        if offered:
            return lobby.join(offered.id, player, offered.code), False
        allowances.need_room(player)
        settings = {name: getattr(old, name) for name in _KEPT_FOR_REMATCH}
        game = Game(creator=player, first_dealer=setup.random_dealer(), **settings)
        old.rematch = game.id
        old.save(update_fields=["rematch"])
        return setup.create(game, change.match.rules, _same_places(change.state, player)), True


def _same_places(state: GameState, caller: Player) -> list[Place]:
    people = Player.objects.filter(banned=False, deleted=False).in_bulk([seat.player_id for seat in state.seats])
    known = blocks.among(people.keys())
    # Their seats are left open. One who has blocked the caller is invited as usual, and does not hear of it.
    unwanted = {id for id in people.keys() - {caller.id} if welcome.objector(known, caller.id, id) == caller.id}
    places = []
    for seat, sitter in zip(state.seats, state.match.sitters, strict=True):
        person = None if seat.player_id in unwanted else people.get(seat.player_id)
        places.append(Place(person if person == caller else None, person, sitter.bot if sitter else None))
    return places
