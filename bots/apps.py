from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        # Celery finds only bots/tasks.py by itself.
        import bots.review.cache  # noqa: F401
