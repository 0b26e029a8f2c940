from django.urls import path

from bots.api import analysis, hints, reviews

urlpatterns = [
    path("games/<id:game_id>/hint", hints.Hint.as_view()),
    path("games/<id:game_id>/rounds/<int:number>/review", reviews.Review.as_view()),
    path("games/<id:game_id>/rounds/<int:number>/distances", reviews.Distances.as_view()),
    path("analysis/hand", analysis.Analysis.as_view()),
]
