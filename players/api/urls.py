from django.urls import path

from players.api import apps, auth, blocks, consent, me, recovery, search, tokens

urlpatterns = [
    path("auth/guest", auth.Guest.as_view()),
    path("auth/register", auth.Register.as_view()),
    path("auth/login", auth.Login.as_view()),
    path("auth/logout", auth.Logout.as_view()),
    path("auth/stream-ticket", auth.StreamTickets.as_view()),
    path("auth/recover", recovery.Recover.as_view()),
    path("auth/forgot", recovery.Forgot.as_view()),
    path("auth/reset", recovery.Reset.as_view()),
    path("auth/confirm-email", recovery.ConfirmEmail.as_view()),
    path("me", me.Me.as_view()),
    path("me/password", me.MyPassword.as_view()),
    path("me/recovery", recovery.MyRecovery.as_view()),
    path("me/recovery-code", recovery.MyRecoveryCode.as_view()),
    path("me/email", recovery.MyEmail.as_view()),
    path("me/tokens", tokens.MyTokens.as_view()),
    path("me/tokens/<id:token_id>", tokens.MyToken.as_view()),
    path("me/apps", consent.MyApps.as_view()),
    path("me/apps/<id:client_id>", consent.MyApp.as_view()),
    path("consent", consent.Consents.as_view()),
    path("apps", apps.Apps.as_view()),
    path("apps/<id:client_id>", apps.OneApp.as_view()),
    path("apps/<id:client_id>/webhook-secret", apps.WebhookSecret.as_view()),
    path("me/blocks", blocks.MyBlocks.as_view()),
    path("me/blocks/<player:player_id>", blocks.MyBlock.as_view()),
    path("players", search.Players.as_view()),
    path("players/<player:player_id>", me.PlayerProfile.as_view()),
]
