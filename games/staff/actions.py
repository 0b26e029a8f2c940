"""Every write that staff can make. Each is audited in its own transaction, so neither is stored without the other."""

from django.db import transaction

from games.models import Report, StaffAction
from games.store.changes import changing
from games.tables import access
from games.timing import scheduling
from games.tournaments import organising
from games.tournaments.editing import editing
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players import accounts
from players.departures import departing
from players.models import Player

MAX_REASON = 500


def nudge(staff: Player, game_id: str, reason: str) -> StaffAction:
    """Has a worker do whatever is due in the game now, even if the scheduler is down."""
    with transaction.atomic(), changing(game_id) as change:
        access.need_access(change.state, staff, None)
        change.need_unfinished()
        scheduling.nudge(game_id)
        entry = _audit(staff, "nudge", game_id, reason)
    scheduling.send(change.game)
    return entry


def end(staff: Player, game_id: str, reason: str) -> StaffAction:
    with transaction.atomic(), changing(game_id) as change:
        access.need_access(change.state, staff, None)
        change.abandon("admin")
        return _audit(staff, "end", game_id, reason)


def cancel(staff: Player, tournament_id: str, reason: str) -> StaffAction:
    with editing(tournament_id) as edit:
        organising.call_off(edit)
        return _audit(staff, "cancel", tournament_id, reason)


def ban(staff: Player, player_id: str, reason: str) -> StaffAction:
    if player_id == staff.id:
        raise Problem("forbidden", Sentence("You cannot ban yourself."))
    with departing(player_id):
        Player.objects.filter(pk=_account(player_id).pk).update(banned=True)
        return _audit(staff, "ban", player_id, reason)


def unban(staff: Player, player_id: str, reason: str) -> StaffAction:
    with transaction.atomic():
        Player.objects.filter(pk=_account(player_id).pk).update(banned=False)
        return _audit(staff, "unban", player_id, reason)


def mute(staff: Player, player_id: str, reason: str) -> StaffAction:
    with transaction.atomic():
        Player.objects.filter(pk=_account(player_id).pk).update(muted=True)
        return _audit(staff, "mute", player_id, reason)


def unmute(staff: Player, player_id: str, reason: str) -> StaffAction:
    with transaction.atomic():
        Player.objects.filter(pk=_account(player_id).pk).update(muted=False)
        return _audit(staff, "unmute", player_id, reason)


@transaction.atomic
def close_report(staff: Player, report_id: str, reason: str) -> StaffAction:
    """The entry's target is the reported player: it outlives the report, and belongs in their history."""
    report = Report.objects.select_for_update().filter(pk=report_id).first()
    if report is None:
        raise Problem("not_found", Sentence("There is no such report."))
    if report.closing is None:
        report.closing = _audit(staff, "close_report", report.player_id, reason)
        report.save(update_fields=["closing"])
    return report.closing


def rename(staff: Player, player_id: str, name: str, reason: str) -> StaffAction:
    """The old name is not kept: the audit log is for ever, and a deleted account must leave no name of its own."""
    with transaction.atomic():
        player = _account(player_id)
        accounts.rename(player, name)
        return _audit(staff, "rename", player_id, reason, player.name)


def _account(player_id: str) -> Player:
    """Locked, so that no entry about an account is written after its deletion has erased the others."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id, deleted=False).first()
    if player is None:
        raise Problem("not_found", Sentence("There is no such player, or the account has been deleted."))
    return player


def _audit(staff: Player, action: str, target: str, reason: str, detail: str = "") -> StaffAction:
    return StaffAction.objects.create(staff=staff, action=action, target=target, detail=detail, reason=reason.strip())
