"""What a client needs to know before it plays: the variants and the limits."""

from dataclasses import asdict

import msgspec
from django.conf import settings
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import events
from games.engine.notation import MAX_TEXT
from games.engine.option import OptionType, OptionValue, OptionValues, options_in
from games.engine.options import VARIANTS, Variant, options_of
from games.engine.shuffle import LAST_ROUND
from games.records.checking import MAX_FILE_BYTES
from games.store import receipts
from games.tables import setup, visiting
from okeyserver.http import connections, paging, parsing
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.quotas import QUOTAS
from okeyserver.infra import limits
from players import names, tokens
from players.api.auth import MAX_PASSWORD


class OptionView(msgspec.Struct):
    """An `integer` has a `minimum` and a `maximum`, and a `string` is one of its `choices`."""

    name: str
    type: OptionType
    default: OptionValue
    minimum: int | None
    maximum: int | None
    nullable: bool
    description: str
    choices: tuple[str, ...] | None = None


class VariantView(msgspec.Struct):
    """`id` is what `variant` takes, and `rules` holds the defaults of `options`."""

    id: str
    name: str
    title: str
    description: str
    rules: OptionValues
    options: list[OptionView]


class QuotaView(msgspec.Struct):
    name: str
    limit: int
    seconds: int
    counts: str
    per: str


class Limits(msgspec.Struct):
    """`quotas` and `at_once` hold only while `enforced`; `sizes` always do."""

    enforced: bool
    quotas: list[QuotaView]
    at_once: dict[str, int]
    sizes: dict[str, int]


class Variants(Endpoint):
    tag = "reference"

    @operation("list_variants", {200: Page[VariantView]}, access="anyone")
    def get(self, request: Request) -> HttpResponse:
        """List the variants, with each option's type, range and default."""
        return answer(Page([_variant_view(name, variant) for name, variant in VARIANTS.items()]))


class AllLimits(Endpoint):
    tag = "reference"

    @operation("get_limits", {200: Limits}, access="anyone")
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
    "idempotency_key_bytes": receipts.MAX_KEY,
    "tile_list_characters": MAX_TEXT,
    "decks": LAST_ROUND,
    "turn_seconds": setup.MAX_TURN_SECONDS,
    "bot_delay_ms": setup.MAX_BOT_DELAY_MS,
    "break_seconds": setup.MAX_BREAK_SECONDS,
    "events_before_seats_freeze": visiting.MAX_EVENTS_TO_LEAVE,
    "page": paging.MAX_PAGE,
    "events_page": events.EVENTS_PER_PAGE,
    "wait_seconds": events.MAX_WAIT_SECONDS,
}


def _variant_view(name: str, variant: Variant) -> VariantView:
    defaults = options_of(variant.rules)
    options = [
        OptionView(name=option, default=defaults[option], **asdict(about))
        for option, about in options_in(variant.rules).items()
    ]
    return VariantView(name, name, variant.title, variant.description, defaults, options)
