from django.apps import AppConfig
from django.utils import timezone


class OkeyServerConfig(AppConfig):
    name = "okeyserver"

    def ready(self) -> None:
        from django.contrib.sessions.models import Session

        from okeyserver.infra import chores, outbox

        chores.register(outbox.send_due, every=0.25)
        chores.register(lambda: chores.delete_batch(Session.objects.filter(expire_date__lt=timezone.now())), every=600)
