from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        # A worker must know the review's task.
        import bots.review.cache  # noqa: F401
        from okeyserver.infra import features

        features.offer("analysis", "hints", "reviews")
