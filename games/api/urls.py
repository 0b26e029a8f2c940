from django.urls import path

from games.api import events, games, matchmaking, moves, racks, ratings, records, reference, rounds, seating, stats

urlpatterns = [
    path("games/<id:game_id>/moves", moves.Moves.as_view()),
    path("games/<id:game_id>", games.OneGame.as_view()),
    path("games/<id:game_id>/events", events.Events.as_view()),
    path("games/<id:game_id>/stream", events.GameStream.as_view()),
    path("games/<id:game_id>/rack", racks.OwnRack.as_view()),
    path("games/<id:game_id>/rack/sort", racks.SortedRack.as_view()),
    path("games/<id:game_id>/join", seating.Join.as_view()),
    path("games/<id:game_id>/start", seating.Start.as_view()),
    path("games/<id:game_id>/kick", seating.Kick.as_view()),
    path("games/<id:game_id>/leave", seating.Leave.as_view()),
    path("games/<id:game_id>/resume", seating.Resume.as_view()),
    path("games/<id:game_id>/rematch", seating.Rematch.as_view()),
    path("games/<id:game_id>/rounds", rounds.Rounds.as_view()),
    path("games/<id:game_id>/rounds/<int:number>", rounds.OneRound.as_view()),
    path("games/<id:game_id>/export", records.Export.as_view()),
    path("games/import", records.Import.as_view()),
    path("games", games.Games.as_view()),
    path("games/join", seating.JoinByCode.as_view()),
    path("matchmaking", matchmaking.Matchmaking.as_view()),
    path("me/stream", events.AccountStream.as_view()),
    path("players/<id:player_id>/stats", stats.OfPlayer.as_view()),
    path("players/<id:player_id>/ratings", ratings.OfPlayer.as_view()),
    path("leaderboard", ratings.Leaderboard.as_view()),
    path("stats", stats.OfServer.as_view()),
    path("variants", reference.Variants.as_view()),
    path("limits", reference.AllLimits.as_view()),
]
