"""What a client needs to know before it plays: the variants and the limits."""

from dataclasses import asdict

import msgspec
from django.conf import settings
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import chat, events
from games.chat import saying
from games.engine.notation import MAX_TEXT
from games.engine.option import OptionType, OptionValue, OptionValues, options_in
from games.engine.options import VARIANTS, Variant, VariantId, options_of
from games.engine.shuffle import LAST_ROUND
from games.records.checking import MAX_FILE_BYTES
from games.staff import reports
from games.store import receipts
from games.tables import setup, visiting
from okeyserver.http import connections, paging, parsing
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.quotas import QUOTAS
from okeyserver.infra import limits
from players import names, tokens
from players.oauth import grants, registry
from players.passwords import MAX_PASSWORD


class OptionView(msgspec.Struct):
    """One option of the rules."""

    name: str
    """Its key in `rules`."""
    type: OptionType
    """The JSON type of its value."""
    default: OptionValue
    """Its value in this variant, unless a table changes it."""
    minimum: int | None
    """The lowest value of an `integer`."""
    maximum: int | None
    """The highest value of an `integer`."""
    nullable: bool
    """Whether it may be null."""
    description: str
    """What it does, in English."""
    choices: tuple[str, ...] | None = None
    """The values of a `string`."""


class VariantView(msgspec.Struct):
    """A kind of Okey."""

    id: VariantId
    """What `variant` takes."""
    name: str
    """The same as `id`."""
    title: str
    """Its name for people."""
    description: str
    """What sets it apart, in English."""
    rules: OptionValues
    """The defaults of its options."""
    options: list[OptionView]
    """The options that a table may change."""


class QuotaView(msgspec.Struct):
    name: str
    """Its name, as in the `facts` of a refusal."""
    limit: int
    """How many are allowed."""
    seconds: int
    """The time in which they are counted."""
    counts: str
    """What is counted, in English."""
    per: str
    """For whom they are counted."""


class Limits(msgspec.Struct):
    """This server's limits."""

    enforced: bool
    """Whether `quotas` and `at_once` hold. `sizes` always do."""
    quotas: list[QuotaView]
    """How often things may be done."""
    at_once: dict[str, int]
    """How many of a thing may be open at one time, by name."""
    sizes: dict[str, int]
    """The largest sizes and values, by name."""


class Variants(Endpoint):
    tag = "reference"

    @operation("list_variants", {200: Page[VariantView]}, scope="none", access="anyone")
    def get(self, request: Request) -> HttpResponse:
        """List the variants, with each option's type, range and default."""
        return answer(Page([_variant_view(name, variant) for name, variant in VARIANTS.items()]))


class AllLimits(Endpoint):
    tag = "reference"

    @operation("get_limits", {200: Limits}, scope="none", access="anyone")
    def get(self, request: Request) -> HttpResponse:
        """List every quota and size."""
        quotas = [QuotaView(**vars(quota)) for quota in QUOTAS]
        return answer(Limits(settings.OKEY_RATE_LIMITS, quotas, limits.AT_ONCE, _SIZES))


_SIZES = {
    "body_bytes": parsing.MAX_BODY_BYTES,
    "header_bytes": connections.MAX_HEADER_BYTES,
    "import_bytes": MAX_FILE_BYTES,
    "json_depth": parsing.MAX_DEPTH,
    "name_characters": names.MAX_NAME,
    "password_characters": MAX_PASSWORD,
    "tokens_per_player": tokens.MAX_TOKENS,
    "personal_tokens": tokens.MAX_PERSONAL_TOKENS,
    "grants_per_player": grants.MAX_GRANTS,
    "apps_per_player": registry.MAX_APPS,
    "redirect_uris": registry.MAX_REDIRECT_URIS,
    "app_address_characters": registry.MAX_ADDRESS,
    "idempotency_key_bytes": receipts.MAX_KEY,
    "tile_list_characters": MAX_TEXT,
    "decks": LAST_ROUND,
    "turn_seconds": setup.MAX_TURN_SECONDS,
    "bot_delay_ms": setup.MAX_BOT_DELAY_MS,
    "break_seconds": setup.MAX_BREAK_SECONDS,
    "events_before_seats_freeze": visiting.MAX_EVENTS_TO_LEAVE,
    "page": paging.MAX_PAGE,
    "events_page": events.EVENTS_PER_PAGE,
    "chat_page": chat.MESSAGES_PER_PAGE,
    "message_characters": saying.MAX_TEXT,
    "report_characters": reports.MAX_TEXT,
    "messages_per_report": reports.MAX_MESSAGES,
    "wait_seconds": events.MAX_WAIT_SECONDS,
}


def _variant_view(name: str, variant: Variant) -> VariantView:
    defaults = options_of(variant.rules)
    options = [
        OptionView(name=option, default=defaults[option], **asdict(about))
        for option, about in options_in(variant.rules).items()
    ]
    return VariantView(name, name, variant.title, variant.description, defaults, options)
