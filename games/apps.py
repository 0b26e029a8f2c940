from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import games.api.refusals
        import games.api.vocabulary
        import games.tables.notice_shapes
        import games.tournaments.notice_shapes  # noqa: F401
        from games.chat import following, messages
        from games.engine.events import ControlChanged, GameEnded, PauseEnded, RoundEnded
        from games.live.reading import READERS
        from games.results import recording
        from games.staff import audit, reports
        from games.store import changes, receipts
        from games.tables import deserted, lobby, matchmaking, merging, notices, parting
        from games.timing import clocks, pulses, scheduling
        from games.tournaments import accounts, editing, live, pairs, stages, standings, waking
        from okeyserver.infra import chores, features, outbox
        from players.departures import on_departure
        from players.merging import on_merge
        from players.social.blocks import on_block

        # They run in this order, so every transaction takes their locks in it too.
        changes.subscribe(recording.record, to=RoundEnded | GameEnded)
        changes.subscribe(notices.tell_of_play)
        changes.subscribe(scheduling.plan)
        changes.subscribe(deserted.watch, to=ControlChanged | PauseEnded)
        changes.subscribe(standings.record, to=GameEnded)

        features.offer("matchmaking", "ratings", "records", "replays", "statistics", "tournaments")
        features.offer("blocks", "chat", "downloads", "friends", "reports")
        outbox.handle(recording.RATE_LATER, recording.rate_later)
        on_departure(lobby.remove_departed)
        on_departure(audit.erase_deleted)
        on_departure(accounts.let_go)
        # Entries first, since a tournament's games follow them.
        on_merge(accounts.bring_entries)
        on_merge(merging.bring_games)
        on_block(parting.part)
        on_block(pairs.part)
        outbox.handle(deserted.JOB, deserted.end_surplus)
        outbox.handle(editing.JOB, stages.proceed)
        READERS[editing.TOPIC] = live.READER

        READERS[following.TOPIC] = following.READER
        on_merge(messages.bring)
        on_merge(reports.bring)
        on_departure(messages.erase)
        on_departure(reports.erase)
        chores.register(messages.forget_old, every=600)
        chores.register(reports.forget_closed, every=3600)

        chores.register(matchmaking.seat_waiting, every=0.5)
        chores.register(waking.wake_due, every=0.5)
        chores.register(clocks.follow_clock_set_back, every=2)
        chores.register(pulses.forget_old, every=600)
        chores.register(receipts.forget_old, every=30)
