from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import games.api.refusals  # noqa: F401
        from games.engine.events import GameEnded, RoundEnded
        from games.results import recording
        from games.store import changes, receipts
        from games.tables import lobby, matchmaking, notices
        from games.timing import clocks, pulses, scheduling
        from okeyserver.infra import chores, features
        from players.departures import on_departure

        # They run in this order, so every transaction takes their locks in it too.
        changes.subscribe(recording.record, to=RoundEnded | GameEnded)
        changes.subscribe(notices.tell_of_play)
        changes.subscribe(scheduling.plan)

        features.offer("matchmaking", "ratings", "records", "replays", "statistics")
        on_departure(lobby.remove_departed)

        chores.register(matchmaking.seat_waiting, every=0.5)
        chores.register(clocks.follow_clock_set_back, every=2)
        chores.register(pulses.forget_old, every=600)
        chores.register(receipts.forget_old, every=30)
