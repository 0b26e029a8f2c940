"""Sends e-mail, from a worker. A request only leaves a letter, and does the same work whoever has the address."""

import logging
from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from okeyserver.http.languages import negotiate
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.infra import outbox
from okeyserver.sentences import Sentence
from players.models import Letter, Player, Recovery
from players.recovery.emails import digest_of
from players.recovery.links import link

JOB = "letter"
GIVEN_UP_AFTER = timedelta(hours=1)
# Longer than a delivery, so that two workers do not both send it.
BETWEEN_TRIES = timedelta(minutes=1)
MAX_ACCOUNTS_LISTED = 20

ASKED_FROM_ADDRESS = Quota("emails", 20, 3600, "requests for an e-mail", per="address")
ADDRESS_CHANGES = Quota("email_changes", 10, 86_400, "requests for an e-mail", per="player")
_CONFIRMATIONS = Quota("confirmation_emails", 3, 86_400, "e-mails", per="mailbox")
# A link lasts as long as this window, so whoever uses up another's quota leaves them with links that work.
_RESETS = Quota("reset_emails", 5, 86_400, "e-mails", per="e-mail address")

log = logging.getLogger(__name__)


def ask(email: str, accept_language: str, *, confirming: Player | None = None) -> None:
    """For the link that confirms the address for that player, or else for those that reset its accounts' passwords."""
    with transaction.atomic():
        language = negotiate(accept_language).code
        letter = Letter.objects.create(player=confirming, email_digest=digest_of(email), language=language)
        outbox.add(JOB, {"letter_id": letter.pk})


def deliver(letter_id: int) -> None:
    now, row = timezone.now(), Letter.objects.filter(pk=letter_id)
    if not (letter := row.first()):
        return
    if letter.asked_at < now - GIVEN_UP_AFTER:
        log.error("An e-mail could not be sent within an hour, and is dropped.")
    elif settings.OKEY_EMAIL_URL and (message := _confirmation(letter) if letter.player else _resets(letter)):
        # Each try at a silent mail server holds up the worker's other jobs, so all letters wait behind the last one.
        resting = Letter.objects.filter(unanswered=True, next_try_at__gt=now).exists()
        if resting or not row.filter(next_try_at__lte=now).update(next_try_at=now + BETWEEN_TRIES, unanswered=False):
            raise outbox.NotYet
        _send_within_quota(letter, message)
    row.delete()


def _send_within_quota(letter: Letter, message: EmailMessage) -> None:
    """Only what is sent is counted, and only here: a refusal, or a quicker answer, would tell of the address."""
    quota, who = (_CONFIRMATIONS, _mailbox(message.to[0])) if letter.player else (_RESETS, message.to[0])
    try:
        quota.spend(who)
        message.send()
    except Problem:
        quota.refund(who)
    except OSError as error:
        quota.refund(who)
        refused = isinstance(error, SMTPRecipientsRefused) and error.recipients[message.to[0]][0]
        status = refused or getattr(error, "smtp_code", None) or error.strerror or ""
        # The mail server's own words may quote the address.
        log.warning("An e-mail was not sent: %s %s", type(error).__name__, status)
        if isinstance(error, TimeoutError | SMTPServerDisconnected):
            Letter.objects.filter(pk=letter.pk).update(unanswered=True)
        if not (refused and refused >= 500):
            raise outbox.NotYet from None


def _mailbox(email: str) -> str:
    """Many providers deliver a.b+c@ to ab@."""
    local, _, domain = email.partition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


def _confirmation(letter: Letter) -> EmailMessage | None:
    """It may go to a stranger, so it holds nothing that the player wrote, not even their username."""
    recovery = Recovery.objects.select_related("player").filter(player=letter.player).first()
    if recovery is None or digest_of(email := recovery.unconfirmed_email) != letter.email_digest:
        return None
    return _message(
        letter,
        email,
        Sentence("Confirm your e-mail address"),
        Sentence("This address was given for an Okey account at {site}. To confirm it, open this link:", site=_site()),
        link("confirm", recovery.player, email),
    )


def _resets(letter: Letter) -> EmailMessage | None:
    owners = Recovery.objects.select_related("player").filter(email_digest=letter.email_digest, player__banned=False)
    listed = list(owners.order_by("player__created_at")[:MAX_ACCOUNTS_LISTED])
    if not listed:
        return None
    return _message(
        letter,
        listed[0].email,
        Sentence("Choose a new password"),
        Sentence("To choose a new password for Okey at {site}, open the link under your username:", site=_site()),
        *(f"{each.player.username}\n{link('reset', each.player, each.email)}" for each in listed),
    )


def _message(letter: Letter, email: str, subject: Sentence, opening: Sentence, *links: str) -> EmailMessage:
    say = negotiate(letter.language).say
    closing = Sentence("A link works for 24 hours. If you did not ask for this, do nothing, and nothing will change.")
    body = "\n\n".join([say(opening), *links, say(closing)])
    # Django's own id ends in the machine's name, and spam filters distrust `localhost`.
    message_id = make_msgid(domain=settings.DEFAULT_FROM_EMAIL.rpartition("@")[2].removesuffix(">"))
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": message_id}
    return EmailMessage(f"Okey: {say(subject)}", f"{body}\n", to=[email], headers=headers)


def _site() -> str:
    return urlsplit(str(settings.OKEY_PUBLIC_URL)).netloc
