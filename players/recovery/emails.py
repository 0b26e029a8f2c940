"""An account's e-mail address. Several accounts may have the same, so no answer need tell that one is known."""

from hashlib import sha256

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.db import transaction

from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players import passwords
from players.models import Letter, Player, Recovery
from players.recovery import links
from players.refusals import need_active

MAX_EMAIL = 254
# Quoting, routing, an IP address or an encoded word would let one mailbox be written in endless ways.
_UNUSUAL = ('"', "[", "%", "!", "=?")


def need_mail() -> None:
    if not settings.OKEY_EMAIL_URL:
        raise Problem("not_found", Sentence("This server sends no e-mail. Use your recovery code."))


def clean_email(typed: str) -> str:
    email = typed.strip().removeprefix("<").removesuffix(">").removeprefix("mailto:")
    if not email.isascii():
        letter = next(each for each in email if not each.isascii())
        raise invalid("email", Sentence("An e-mail address cannot contain {letter!r}.", letter=letter))
    malformed = invalid("email", Sentence("An e-mail address looks like name@example.com."))
    if len(email) > MAX_EMAIL or any(part in email for part in _UNUSUAL):
        raise malformed
    try:
        EmailValidator(allowlist=[])(email)
    except ValidationError:
        raise malformed from None
    return email.lower()


def digest_of(email: str) -> str:
    return sha256(email.encode()).hexdigest()


def propose(player: Player, email: str) -> bool:
    """False if it is their address already. Any other stays in use until this one is confirmed."""
    recovery, _ = Recovery.objects.get_or_create(player=player)
    recovery.unconfirmed_email = "" if email == recovery.email else email
    recovery.save(update_fields=["unconfirmed_email"])
    return bool(recovery.unconfirmed_email)


def confirm(token: str) -> None:
    with transaction.atomic():
        passwords.lock(links.named_in(token).player)
        recovery = links.named_in(token)
        player, email = recovery.player, recovery.unconfirmed_email
        if links.is_good(token, "confirm", player, email):
            need_active(player)
            Recovery.objects.filter(player=player).update(
                email=email, email_digest=digest_of(email), unconfirmed_email=""
            )
        # A link that is opened again has nothing left to do.
        elif not links.is_good(token, "confirm", player, recovery.email):
            raise links.ended()


def remove(player: Player) -> None:
    with transaction.atomic():
        passwords.lock(player)
        own = Recovery.objects.filter(player=player)
        digests = list(own.values_list("email_digest", flat=True))
        own.update(email="", email_digest="", unconfirmed_email="")
        Letter.objects.filter(player=player).delete()
        if not Recovery.objects.filter(email_digest__in=digests).exclude(email_digest="").exists():
            Letter.objects.filter(player=None, email_digest__in=digests).delete()
