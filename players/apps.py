from django.apps import AppConfig
from django.conf import settings


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from okeyserver.infra import chores, features, outbox
        from players import idle_guests, inbox, merging, passwords, tokens
        from players.departures import on_departure
        from players.oauth import grants, registry
        from players.recovery import letters
        from players.social import belongings
        from players.webhooks import deliveries, hooks, sender

        outbox.handle(merging.JOB, merging.move_belongings)
        merging.on_merge(belongings.bring)
        on_departure(belongings.erase)
        outbox.handle(letters.JOB, letters.deliver)
        features.offer("recovery")
        if settings.OKEY_EMAIL_URL:
            features.offer("email")

        features.offer("oauth", "personal_tokens", "webhooks")
        on_departure(registry.let_go)
        passwords.on_change(grants.shut_out)
        outbox.handle(inbox.WEBHOOK_JOB, deliveries.queue)
        chores.register(sender.Sender(), every=sender.TICK_SECONDS)
        chores.register(hooks.stop_hopeless, every=60)
        chores.register(grants.forget_expired, every=600)

        chores.register(inbox.forget_old, every=30)
        chores.register(tokens.forget_idle, every=600)
        chores.register(idle_guests.Sweep(), every=6 * 3600)
