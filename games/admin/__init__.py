"""The dashboard at /admin/. It only reads; each of its buttons calls games.staff.actions."""

from django.contrib import admin
from django.contrib.auth.models import Group

from games.admin.audit import AuditAdmin
from games.admin.games import GameAdmin
from games.admin.login import ThrottledLogin
from games.admin.password import change_password
from games.admin.players import PlayerAdmin
from games.admin.reports import ReportAdmin
from games.admin.tournaments import TournamentAdmin
from games.models import Game, Report, StaffAction, Tournament
from players.models import Player

admin.site.login_form = ThrottledLogin
admin.site.password_change = change_password  # type: ignore[method-assign, assignment]
admin.site.index_title = "Overview"
admin.site.unregister(Group)
admin.site.register(Game, GameAdmin)
admin.site.register(Player, PlayerAdmin)
admin.site.register(Report, ReportAdmin)
admin.site.register(Tournament, TournamentAdmin)
admin.site.register(StaffAction, AuditAdmin)
