"""Players' reports, from their filing to their removal. `actions` closes them."""

from datetime import timedelta
from typing import Literal, TypeAlias

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.chat import messages
from games.models import FormerSitter, Game, Message, Report
from games.store import states
from games.store.states import GameState
from games.tables import access
from okeyserver.http.problems import invalid
from okeyserver.http.quotas import Quota
from okeyserver.infra import chores
from okeyserver.sentences import Sentence
from players.locking import lock_pair
from players.models import Player

Reason: TypeAlias = Literal["abuse", "cheating", "name", "other"]

MAX_TEXT = 1000
MAX_MESSAGES = 500
KEPT_ONCE_CLOSED = timedelta(days=90)
REPORTS = Quota("reports", 20, 3600, "reports", per="player")


@transaction.atomic
def file(
    reporter: Player, player_id: str, reason: Reason, text: str, game_id: str | None, code: str | None
) -> tuple[Report, bool]:
    """The report, and whether it is new: one that would only repeat an open report is that report."""
    player = lock_pair(reporter, player_id)
    first, last = _evidence(states.load(game_id), reporter, player, code) if game_id else (0, 0)
    parties = {"reporter": reporter, "player": player, "name": player.name}
    fields = {**parties, "reason": reason, "text": text.strip(), "game_id": game_id, "last_message": last}
    # There can be two, if a guest and the account that they were merged into both made it.
    if known := Report.objects.filter(**fields, closing=None).first():
        return known, False
    REPORTS.spend(reporter.id)
    return Report.objects.create(**fields, first_message=first), True


def _evidence(state: GameState, reporter: Player, player: Player, code: str | None) -> tuple[int, int]:
    """The first and last message to keep. Only someone who has sat at the table can show its chat to staff."""
    sat = {seat.player_id for seat in state.seats}
    sat |= set(FormerSitter.objects.filter(game=state.game).values_list("player", flat=True))
    if reporter.id not in sat:
        access.need_access(state, reporter, code)
    if player.id not in sat | {state.game.creator_id} | {seat.reserved_for_id for seat in state.seats}:
        raise invalid("game", Sentence("That player has no part in this game."))
    latest = messages.after(state.game.id, 0).reverse().values_list("number", flat=True)[:MAX_MESSAGES]
    numbers = list(latest) if reporter.id in sat else []
    return (numbers[-1], numbers[0]) if numbers else (0, 0)


def visible_to(staff: Player) -> QuerySet[Report]:
    """A report on a sealed game could tell of its tiles, so it waits for the end of the stage, or for other staff."""
    sealed = Game.objects.filter(~access.unsealed_for(staff), pk=OuterRef("game"))
    return Report.objects.filter(~Exists(sealed)).select_related("reporter", "player", "closing__staff")


def chat_of(report: Report) -> list[Message]:
    if not report.last_message:
        return []
    return list(messages.stored(report.game_id).filter(number__range=(report.first_message, report.last_message)))


def forget_closed() -> bool:
    return chores.delete_batch(Report.objects.filter(closing__at__lt=timezone.now() - KEPT_ONCE_CLOSED))


def bring(guest: Player, account: Player) -> bool:
    Report.objects.filter(player=guest).update(player=account)
    Report.objects.filter(reporter=guest).update(reporter=account)
    return False


def erase(player: Player) -> None:
    """A report about them names them throughout. One that they made stays, or leaving would clear their abuser."""
    if player.deleted:
        Report.objects.filter(player=player).delete()
        Report.objects.filter(reporter=player).update(reporter=None, text="")
