from django.apps import AppConfig

from games.engine.moves import Refusal
from okeyserver.http.problems import Problem, as_problem


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.tables import lobby, matchmaking
        from players.accounts import departed

        as_problem.register(Refusal, lambda refusal: Problem(refusal.code, refusal.detail, field="move"))
        departed.connect(matchmaking.on_departed)
        departed.connect(lobby.on_departed)
