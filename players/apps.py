from django.apps import AppConfig
from django.conf import settings


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from okeyserver.infra import chores, features, outbox
        from players import idle_guests, inbox, merging, tokens
        from players.departures import on_departure
        from players.recovery import letters
        from players.social import belongings

        outbox.handle(merging.JOB, merging.move_belongings)
        merging.on_merge(belongings.bring)
        on_departure(belongings.erase)
        outbox.handle(letters.JOB, letters.deliver)
        features.offer("recovery")
        if settings.OKEY_EMAIL_URL:
            features.offer("email")

        chores.register(inbox.forget_old, every=30)
        chores.register(tokens.forget_idle, every=600)
        chores.register(idle_guests.Sweep(), every=6 * 3600)
