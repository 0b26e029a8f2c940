"""The shapes of the API. `./run schema` writes this file from the OpenAPI schema."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Account(TypedDict):
    id: str
    """The player's id."""
    name: str
    """The name that others see."""
    bot: bool
    """Whether a program plays this account."""
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""
    deleted: bool
    """Whether the account has been deleted."""
    created_at: str
    """When they first came."""
    staff: bool
    """Whether you may use the staff's routes."""
    muted: bool
    """Whether staff have stopped you from chatting."""


class AccountChange(TypedDict):
    name: NotRequired[str | None]
    """1 to 32 characters."""


RedirectUri: TypeAlias = str


class AppChange(TypedDict):
    name: NotRequired[str | None]
    """A new name."""
    redirect_uris: NotRequired[list[RedirectUri] | None]
    """These take the place of the old ones."""
    webhook_url: NotRequired[str | None]
    """Null ends the webhook. Any address, the same one too, starts it again and retries what waits."""


AppScope: TypeAlias = Literal["play", "social", "tournaments"]
"""A scope that an app can be granted."""


class BotLag(TypedDict):
    """Seconds from a bot's move falling due to its being stored."""

    median: float | None
    """The median of `latest`, or null if that is empty."""
    p95: float | None
    """The 95th percentile of `latest`, or null if that is empty."""
    latest: list[float]
    """The latest moves' seconds, oldest first."""


Cause: TypeAlias = Literal[
    "show",
    "sets",
    "sets_okey",
    "pairs",
    "pairs_okey",
    "pot",
    "finish",
    "finish_okey",
    "finish_pairs",
    "finish_pairs_okey",
    "finish_elden",
    "finish_elden_okey",
    "tiles_left",
    "tiles_left_pairs",
    "not_opened",
    "fines",
    "partner",
]
"""What a score line is for."""


class Computing(TypedDict):
    """Ask again after `Retry-After` seconds."""

    status: Literal["computing"]
    """Always `computing`."""


class ConsentGiven(TypedDict):
    redirect_url: str
    """Where to send the player. It holds the app's code."""


class ConsentRequest(TypedDict):
    request: NotRequired[str]
    """The query string that the app sent to `/oauth/authorize`."""


class Credentials(TypedDict):
    username: str
    """2 to 32 letters, digits, `.`, `-` or `_`."""
    password: str
    """At least 8 characters."""
    device: NotRequired[str]
    """A label for this token in `GET /me/tokens`."""
    merge: NotRequired[bool]
    """Bring the games of the guest whose token is sent. The default is `false`."""


class Day(TypedDict):
    games: int
    """Games that were played to their end."""
    abandoned: int
    """Games that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended."""
    moves: int
    """The moves of those rounds."""
    date: str
    """The day, in UTC."""


class Declining(TypedDict):
    """Whose request to decline."""

    player: str
    """A player's id, or `user:<username>`."""


class Distances(TypedDict):
    """The fewest tiles still to get."""

    sets: int
    """For a win with runs and groups."""
    pairs: int | None
    """For a win with pairs, or null where pairs do not count."""


class DrawMove(TypedDict):
    """Take a tile."""

    type: Literal["draw"]
    """Always `draw`."""
    source: Literal["discard", "pile"]
    """Whether to draw from the pile or take the last discard."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class EmailChange(TypedDict):
    password: str
    """Your current password."""
    email: str
    """An e-mail address, in any case."""


class EmailConfirmation(TypedDict):
    token: str
    """What follows the last `/` of the e-mailed link."""


class Entering(TypedDict):
    """Both may be left out."""

    code: NotRequired[str | None]
    """A private tournament's `code`."""
    partner: NotRequired[str | None]
    """In teams, the player whom you want as your partner: their id, or `user:<username>`."""


class EntrantView(TypedDict):
    """A player who has entered."""

    id: str
    """The player's id."""
    name: str
    """The name that others see."""
    bot: bool
    """Whether a program plays this account."""
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""
    state: Literal["eliminated", "entered", "removed", "unpaired", "withdrawn"]
    """Only those who are `entered` are seated in the next stage. One who is `unpaired` lacks a partner."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner, and who has not yet agreed."""


class EntryEndedNotice(TypedDict):
    """You will not be seated in the next stage."""

    type: Literal["entry_ended"]
    """Always `entry_ended`."""
    tournament: str
    """The tournament's id."""
    why: Literal["eliminated", "partner_left", "removed"]
    """The organiser removed you, your partner is no longer entered, or you are out of a knockout."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class Figures(TypedDict):
    """A score line's sum: `base` and `okeys`, doubled once for each of `doublings`, plus `flat_okeys` and `spared`."""

    base: int
    """The points before doubling."""
    okeys: NotRequired[int]
    """The points for okeys left in hand that are doubled with the rest."""
    doublings: NotRequired[
        list[Literal["elden", "okey", "opened_pairs", "pairs", "red_black"]]
    ]
    """The reason for each doubling."""
    flat_okeys: NotRequired[int]
    """The points for okeys left in hand that are added after doubling."""
    spared: NotRequired[int]
    """The points that the score did not lose, because it can fall no further."""
    fines: NotRequired[list[Literal["fed", "okey", "playable", "returned"]]]
    """The reason for each fine in `base`."""


class Finishes(TypedDict):
    """Finishes by their kind. In 101, the kind is what the finisher had opened with."""

    sets: int
    """With runs and groups."""
    sets_okey: int
    """With runs and groups, throwing an okey."""
    pairs: int
    """With pairs."""
    pairs_okey: int
    """With pairs, throwing an okey."""


class ForgottenPassword(TypedDict):
    email: str
    """An e-mail address, in any case."""


class GameEndedNotice(TypedDict):
    """A game that you sat in, created or were invited to has ended."""

    type: Literal["game_ended"]
    """Always `game_ended`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    reason: Literal["abandoned", "admin", "rounds", "score"]
    """Why it ended."""
    winners: list[int]
    """The seats that won."""
    draw: bool
    """Whether every side shares first place."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class GameStartedNotice(TypedDict):
    """A game of yours has started."""

    type: Literal["game_started"]
    """Always `game_started`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    tournament: str | None
    """The id of the tournament that it is played in."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class HostChangedNotice(TypedDict):
    """Your table has another host."""

    type: Literal["host_changed"]
    """Always `host_changed`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    host: str | None
    """The new host's id, or null if nobody sits there."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class Hour(TypedDict):
    games: int
    """Games that were played to their end."""
    abandoned: int
    """Games that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended."""
    moves: int
    """The moves of those rounds."""
    start: str
    """When the hour began."""


class Inviting(TypedDict):
    player: str
    """A player's id, or `user:<username>`."""
    seat: NotRequired[int | None]
    """The seat to keep for them. Left out, it is an open one."""


class Joining(TypedDict):
    seat: NotRequired[int | None]
    """The seat that you want. Left out, one is chosen for you."""
    code: NotRequired[str | None]
    """A private game's `code` or `watch_code`."""
    entropy: NotRequired[str | None]
    """1 to 64 hex digits, mixed into every shuffle."""


class JoiningByCode(TypedDict):
    code: str
    """The game's join code."""
    seat: NotRequired[int | None]
    """The seat that you want. Left out, one is chosen for you."""
    entropy: NotRequired[str | None]
    """1 to 64 hex digits, mixed into every shuffle."""


class Kicking(TypedDict):
    """Whom to remove from a waiting table."""

    seat: int
    """The seat to open."""
    ban: NotRequired[bool]
    """Whether to bar its player from this table. The default is `false`."""
    player: NotRequired[str | None]
    """The id of the player that you mean. If they do not hold the seat, the answer is `409 stale`."""


class Line(TypedDict):
    """One change to one seat's score."""

    seat: int
    """The seat whose score changes."""
    cause: Cause
    """What the change is for."""
    delta: int
    """The points that are added, or taken away if negative."""
    figures: NotRequired[Figures | None]
    """How `delta` adds up. A `pot` or `partner` line has none, nor has a line from the first release."""


class MatchedNotice(TypedDict):
    """Matchmaking has seated you."""

    type: Literal["matched"]
    """Always `matched`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class MoveFigures(TypedDict):
    """The hand after a move. A figure that does not apply is left out."""

    distance: NotRequired[int]
    """In the classic family, how many more tiles it needs."""
    unseen: NotRequired[int]
    """In the classic family, how many unseen tiles would help."""
    points: NotRequired[int]
    """In 101, what the sets of a hand that has not opened are worth."""
    pairs: NotRequired[int]
    """In 101, the pairs of a hand that has not opened."""
    tiles: NotRequired[int]
    """In 101, how many tiles an open hand has."""
    count: NotRequired[int]
    """In 101, what the tiles of an open hand add up to."""
    fine: NotRequired[int]
    """What the move is fined."""


class NewApp(TypedDict):
    name: str
    """What players are shown, in up to 48 characters."""
    redirect_uris: list[RedirectUri]
    """Where a player may be sent back to: HTTPS, loopback, or a scheme of the app's own."""
    webhook_url: NotRequired[str | None]
    """Where to post the notices of players who grant `play`. It must be HTTPS, at a public address."""


Seat: TypeAlias = str
"""`me`, `open`, `player:<id>`, `user:<username>`, `bot:easy`, `bot:medium` or `bot:hard`"""


class NewGuest(TypedDict):
    name: NotRequired[str | None]
    """The name that others see, of 1 to 32 characters. Left out, one is made up."""
    device: NotRequired[str]
    """A label for this token in `GET /me/tokens`."""


class NewMessage(TypedDict):
    """Give one of the two."""

    text: NotRequired[str | None]
    """Your own words, where the game's `chat` is `text`."""
    phrase: NotRequired[str | None]
    """The id of one of `GET /phrases`."""


class NewRecoveryCode(TypedDict):
    recovery_code: str
    """Sets a new password once, at `POST /auth/recover`. It is never shown again."""


class NewReport(TypedDict):
    """A complaint, for the server's staff."""

    player: str
    """The id of the player whom it is about."""
    reason: Literal["abuse", "cheating", "name", "other"]
    """`abuse`, `cheating`, an offensive `name`, or `other`."""
    game: NotRequired[str | None]
    """The id of the game in which it happened. If you have sat there, staff see its chat."""
    text: NotRequired[str | None]
    """What happened, in your own words."""


NoticeType: TypeAlias = Literal[
    "declined",
    "entry_ended",
    "friend_accepted",
    "friend_request",
    "game_ended",
    "game_started",
    "host_changed",
    "invited",
    "matched",
    "partner_wanted",
    "removed",
    "snapshot",
    "stage_started",
    "tournament_ended",
    "your_turn",
]
"""The `type` of a notice. More may be added."""


class OpeningNeeded(TypedDict):
    """What an opening must reach now."""

    points: int
    """The points, for an opening with runs and groups."""
    pairs: int
    """The pairs, for an opening with pairs."""


class OptionView(TypedDict):
    """One option of the rules."""

    name: str
    """Its key in `rules`."""
    type: Literal["boolean", "integer", "string"]
    """The JSON type of its value."""
    default: bool | int | str | None
    """Its value in this variant, unless a table changes it."""
    minimum: int | None
    """The lowest value of an `integer`."""
    maximum: int | None
    """The highest value of an `integer`."""
    nullable: bool
    """Whether it may be null."""
    description: str
    """What it does, in English."""
    choices: list[str] | None
    """The values of a `string`."""


class PasswordChange(TypedDict):
    current_password: str
    """At least 8 characters."""
    new_password: str
    """At least 8 characters."""


class PasswordProof(TypedDict):
    password: str
    """Your current password."""


class PhraseView(TypedDict):
    """Something that can be said at any table with chat. Each player reads it in their own language."""

    id: str
    """What a message's `phrase` holds."""
    en: str
    """In English."""
    tr: str
    """In Turkish."""


class PlayerName(TypedDict):
    """A player, as a table shows them."""

    id: str
    """The player's id."""
    name: str
    """The name that others see."""
    bot: bool
    """Whether a program plays this account."""
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""


ProblemCode: TypeAlias = Literal[
    "already_started",
    "banned",
    "cannot_show",
    "forbidden",
    "game_full",
    "game_over",
    "insufficient_scope",
    "invalid",
    "invalid_meld",
    "invalid_record",
    "key_reused",
    "lay_off_limit",
    "method_not_allowed",
    "must_keep_a_tile",
    "must_use_taken_tile",
    "muted",
    "no_pause_left",
    "not_a_winning_hand",
    "not_ended",
    "not_found",
    "not_opened",
    "not_seated",
    "not_started",
    "not_your_turn",
    "nothing_to_take",
    "opening_too_low",
    "paused",
    "rack_mismatch",
    "rate_limited",
    "registration_closed",
    "seat_taken",
    "server_error",
    "stage_in_play",
    "stale",
    "tile_not_in_hand",
    "too_few_entrants",
    "too_large",
    "tournament_full",
    "tournament_over",
    "unauthenticated",
    "unavailable",
    "username_taken",
    "wrong_phase",
]
"""The codes of refusals. More may be added."""


class ProblemDocument(TypedDict):
    """A refusal. Nothing was stored, except after a 503, when a retry with the same Idempotency-Key tells."""

    type: str
    """Always `about:blank`."""
    title: str
    """The name of the status."""
    status: int
    """The HTTP status."""
    code: ProblemCode | str
    """What a program acts on. Each operation lists its codes under their statuses."""
    detail: str
    """The cause, in English or, with `Accept-Language: tr`, in Turkish."""
    facts: dict[str, Any]
    """The values in `detail` by name, the same in any language."""
    errors: NotRequired[dict[str, list[str]] | None]
    """In a 400, the message under the name of the outermost field at fault."""


class Process(TypedDict):
    """A running process of the server."""

    role: str
    """`web`, `scheduler`, or a kind of worker: `moves` or `reviews`."""
    host: str
    """The name of its machine."""
    pid: int
    """Its process id there."""
    seen: float
    """When it last reported, in seconds since 1970."""
    streams: int
    """How many streams it holds open."""


class Profile(TypedDict):
    id: str
    """The player's id."""
    name: str
    """The name that others see."""
    bot: bool
    """Whether a program plays this account."""
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""
    deleted: bool
    """Whether the account has been deleted."""
    created_at: str
    """When they first came."""


class QuotaView(TypedDict):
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


class RatingChange(TypedDict):
    """What one game did to a rating."""

    at: str
    """When the game ended."""
    game: str
    """The game's id."""
    rating: float
    """The rating afterwards."""
    change: float
    """How far it moved."""
    rank: int
    """The player's place, from 1."""
    forfeited: bool
    """Whether they were rated as last for being absent, whatever their `rank`."""


class Reasoned(TypedDict):
    reason: NotRequired[str]
    """For the audit log."""


class RecoveryByCode(TypedDict):
    password: str
    """The new password."""
    device: NotRequired[str]
    """A label for this token in `GET /me/tokens`."""
    merge: NotRequired[bool]
    """Move the games of the guest whose token is sent to the account, as a login can. The default is `false`."""
    username: str
    """2 to 32 letters, digits, `.`, `-` or `_`."""
    code: str
    """The recovery code. Case, spaces and dashes do not matter."""


class RecoveryByLink(TypedDict):
    password: str
    """The new password."""
    device: NotRequired[str]
    """A label for this token in `GET /me/tokens`."""
    merge: NotRequired[bool]
    """Move the games of the guest whose token is sent to the account, as a login can. The default is `false`."""
    token: str
    """What follows the last `/` of the e-mailed link."""


class RecoveryView(TypedDict):
    """The ways back into your account."""

    code_made_at: str | None
    """When your recovery code was made. Null if you have none."""
    email: str | None
    """Your confirmed address, to which a link for a new password can be sent."""
    unconfirmed_email: str | None
    """An address that takes the place of `email` once the link sent to it is opened."""


class Registration(TypedDict):
    username: str
    """2 to 32 letters, digits, `.`, `-` or `_`."""
    password: str
    """At least 8 characters."""
    device: NotRequired[str]
    """A label for this token in `GET /me/tokens`."""
    bot: NotRequired[bool]
    """Whether a program plays this account. It then never meets people in matchmaking. The default is `false`."""


class RemovedNotice(TypedDict):
    """You were kicked, or the seat that was kept for you has gone."""

    type: Literal["removed"]
    """Always `removed`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    ban: bool
    """Whether you are barred from this table."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class Removing(TypedDict):
    """Whom to remove."""

    player: str
    """A player's id, or `user:<username>`."""


class Renaming(TypedDict):
    reason: NotRequired[str]
    """For the audit log."""
    name: str
    """1 to 32 characters."""


class ReturnMove(TypedDict):
    """Give back the discard that you took, in 101."""

    type: Literal["return"]
    """Always `return`."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class ReviewedSeat(TypedDict):
    """How well one seat played."""

    seat: int
    """Its number, from 0 to 3."""
    decisions: int
    """How many of its moves were judged."""
    cost: float
    """The sum of their costs."""
    accuracy: float | None
    """From 0 to 100, or null for a seat that had no choice to make."""


class Rules(TypedDict):
    """Options of the rules. A variant has only those of its family; see `GET /variants`."""

    wrap: NotRequired[bool]
    """Classic family: A 1 may follow the 13, as in 12-13-1."""
    false_jokers_wild: NotRequired[bool]
    """Classic family: False jokers count as okeys in every way."""
    pairs: NotRequired[bool]
    """Classic family: Seven pairs win the round."""
    show: NotRequired[bool]
    """Classic family: Whoever is dealt the indicator's twin may show it for a point."""
    dealer_extra_tile: NotRequired[bool]
    """Classic family: The dealer gets a 15th tile and starts by throwing."""
    reshuffle: NotRequired[bool]
    """Classic family: An empty pile is refilled from the discards."""
    turn_limit: NotRequired[int]
    """Classic family: The round is drawn after this many discards."""
    start_score: NotRequired[int]
    """Classic family: The score that everyone starts on."""
    max_rounds: NotRequired[int]
    """Classic family: The match ends after this many rounds at the latest."""
    teams: NotRequired[bool]
    """Classic family: Opposite seats are partners and share a score. 101: Opposite seats are partners and share a total."""
    pot_growth: NotRequired[int]
    """Classic family: Points added to the pot at each deal."""
    pot_on_pairs: NotRequired[bool]
    """Classic family: Finishing with pairs takes the pot too."""
    late_show: NotRequired[bool]
    """Classic family: A twin that was dealt may be shown until one's first throw."""
    show_can_end: NotRequired[bool]
    """Classic family: A show can take a score below 1."""
    stop_at_zero: NotRequired[bool]
    """Classic family: No score falls below 0, and the match ends when one gets there."""
    red_black_double: NotRequired[bool]
    """Classic family: With a red or black indicator, a finish costs the others double."""
    rounds: NotRequired[int]
    """101: How many rounds are scored."""
    lay_off_limit: NotRequired[int | None]
    """101: The most tiles laid off on one end of a run, or one meld, in a turn; null for no limit."""
    escalating: NotRequired[bool]
    """101: Each opening must beat the round's best opening of its kind."""
    opening_points: NotRequired[int]
    """101: The points that an opening in runs and groups needs."""
    opening_pairs: NotRequired[int]
    """101: The pairs that an opening needs."""
    okey_in_hand: NotRequired[Literal["multiplied", "flat"]]
    """101: Whether the 101 for an okey left in hand is doubled with the rest."""
    playable_fine: NotRequired[Literal["always", "opened", "never"]]
    """101: Who is fined for throwing a tile that fits a meld."""
    swap_fine: NotRequired[bool]
    """101: A tile that would free an okey on the table counts as playable."""
    return_fine: NotRequired[bool]
    """101: Giving a taken tile back costs 101."""
    feeding_fine: NotRequired[bool]
    """101: When a player opens with the tile that you threw, you pay 101."""
    lay_off_limit_per: NotRequired[Literal["end", "meld"]]
    """101: What lay_off_limit counts on: each end of a run, or each meld."""
    score_limit: NotRequired[int | None]
    """101: The match also ends after the round in which a total reaches this."""


Scope: TypeAlias = Literal["play", "social", "tournaments", "account"]
"""Something that a token may do, beyond reading `GET /me` and what is public."""


class SeatSummary(TypedDict):
    seat: int
    """Its number, from 0 to 3."""
    player: PlayerName | None
    """The person who sits here, or null for a bot or an empty seat."""
    bot: Literal["easy", "hard", "medium"] | None
    """The bot's level, or null for a person or an empty seat."""
    reserved_for: str | None
    """The id of the player for whom the empty seat is kept."""
    score: int
    """Its score in the match."""
    away: bool
    """Whether a bot is playing for its person."""


class ServerView(TypedDict):
    """What a client may want to know before anybody signs in."""

    version: str
    """The version of the server's software."""
    features: list[str]
    """What it offers beyond plain play. Ignore names that you do not know."""
    registration: Literal["closed", "open"]
    """While it is `closed`, there are no new guests or accounts."""
    notice: str | None
    """The operator's message to all players, as plain text."""
    terms_url: str | None
    """The address of the operator's terms of use."""


class ShowMove(TypedDict):
    """Show the indicator's twin, in the classic family."""

    type: Literal["show"]
    """Always `show`."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class SignedIn(TypedDict):
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""
    player: Account
    """Your account."""


class SignedInWithCode(TypedDict):
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""
    player: Account
    """Your account."""
    recovery_code: str
    """Sets a new password once, at `POST /auth/recover`. It is never shown again."""


class Sorting(TypedDict):
    by: Literal["pairs", "runs"]
    """Whether to sort for runs and groups, or for pairs."""


class StageStartedNotice(TypedDict):
    """A stage has begun, and you have a seat in it."""

    type: Literal["stage_started"]
    """Always `stage_started`."""
    tournament: str
    """The tournament's id."""
    stage: int
    """From 1."""
    table: int
    """Your table's number."""
    game: str
    """The id of its game."""
    seat: int
    """Your seat."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class Standing(TypedDict):
    """One entrant's line."""

    rank: int
    """From 1. Those with equal `points` and `score` share it."""
    player: PlayerName
    """The entrant."""
    points: float
    """The sum of `by_stage`."""
    score: float
    """It breaks ties: the sum of their final scores, each less the table's mean, counted so that more is better."""
    played: int
    """How many of their matches have been counted."""
    by_stage: list[float | None]
    """Their points in each stage so far, or null where they have none yet or did not play."""
    places: list[int]
    """Their rank after each of those stages."""
    forfeits: list[int]
    """The stages in which they forfeited."""
    state: Literal["eliminated", "entered", "removed", "unpaired", "withdrawn"]
    """As in the tournament's `entrants`."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner."""


class Starting(TypedDict):
    entropy: NotRequired[str | None]
    """1 to 64 hex digits, mixed into every shuffle."""


Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned"]
"""How far a game has come."""


class Streak(TypedDict):
    """Matches won in a row."""

    current: int
    """Up to the latest match."""
    best: int
    """The most that there have been."""


class StreamTicket(TypedDict):
    ticket: str
    """Send it as `?ticket=` to open a stream."""
    expires_in: int
    """For how many seconds it can open one."""


class TableView(TypedDict):
    """One table of one stage."""

    stage: int
    """From 1."""
    number: int
    """From 1 in each stage."""
    game: str
    """The id of its game."""
    players: list[str | None]
    """A player's id for each seat, or null for a bot."""
    status: Literal["ended", "playing", "sealed"]
    """A table of a duplicate stage is `sealed` until all have ended."""


Tile: TypeAlias = Literal[
    "Y1",
    "Y2",
    "Y3",
    "Y4",
    "Y5",
    "Y6",
    "Y7",
    "Y8",
    "Y9",
    "Y10",
    "Y11",
    "Y12",
    "Y13",
    "B1",
    "B2",
    "B3",
    "B4",
    "B5",
    "B6",
    "B7",
    "B8",
    "B9",
    "B10",
    "B11",
    "B12",
    "B13",
    "K1",
    "K2",
    "K3",
    "K4",
    "K5",
    "K6",
    "K7",
    "K8",
    "K9",
    "K10",
    "K11",
    "K12",
    "K13",
    "R1",
    "R2",
    "R3",
    "R4",
    "R5",
    "R6",
    "R7",
    "R8",
    "R9",
    "R10",
    "R11",
    "R12",
    "R13",
    "J",
]
"""A colour (`Y` yellow, `B` blue, `K` black or `R` red) and a number, or `J` for a false joker."""


class Totals(TypedDict):
    """What a player, a seat or a level of bot has done."""

    matches: int
    """Matches that were played to their end."""
    wins: int
    """Matches in first place, alone or tied. A draw is no win."""
    abandoned: int
    """Matches that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended in any way."""
    rounds_won: int
    """Rounds that they or their partner finished."""
    shows: int
    """Indicators shown."""
    points: int
    """The sum of all changes to their own score."""
    finishes: Finishes
    """Their own finishes."""
    elden: int
    """Finishes in 101 made in the turn of the round's first opening. They are in `finishes` too."""
    average_turns_to_finish: float | None
    """The mean number of their turns in the rounds that they finished, or null if there are none."""


class TournamentEndedNotice(TypedDict):
    """A tournament that you entered or organised is over."""

    type: Literal["tournament_ended"]
    """Always `tournament_ended`."""
    tournament: str
    """The tournament's id."""
    status: Literal["cancelled", "finished"]
    """How it ended."""
    rank: int | None
    """Your final rank, or null if it was cancelled or you did not enter."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class Turn(TypedDict):
    """Who moves next."""

    seat: int | None
    """The seat on turn, or null once the round has ended."""
    phase: Literal["discard", "draw", "ended"]
    """Whether that seat is to draw or to discard."""
    deadline: str | None
    """When the turn runs out, if it has a clock. Once the round has ended, it is the time of the next deal."""


Variant: TypeAlias = Literal["classic", "casual", "partnership", "canak", "101"]
"""A kind of Okey. `GET /variants` describes each."""


class VariantRating(TypedDict):
    """A player's rating in one variant, with its history."""

    rating: float
    """On Elo's scale, starting from 1500."""
    deviation: float
    """How unsure the rating is."""
    provisional: bool
    """True for the first ten games."""
    games: int
    """How many rated games it comes from."""
    variant: Variant
    """The variant that it is for."""
    history: list[RatingChange]
    """The latest 200 rated games, oldest first."""


class VariantView(TypedDict):
    """A kind of Okey."""

    id: Variant
    """What `variant` takes."""
    name: str
    """The same as `id`."""
    title: str
    """Its name for people."""
    description: str
    """What sets it apart, in English."""
    rules: Rules
    """The defaults of its options."""
    options: list[OptionView]
    """The options that a table may change."""


class WebhookState(TypedDict):
    """How an app's deliveries are going."""

    status: Literal["failing", "stopped", "working"]
    """It is `failing` from a try that fails until one succeeds."""
    waiting: int
    """How many notices have not been delivered yet."""
    delivered_at: str | None
    """When a try last succeeded."""
    failed_at: str | None
    """When a try last failed, if none has succeeded since."""
    failure: str | None
    """Why: the answer's status, such as `500`, or `timeout`, `unreachable`, `unknown_host` or `not_public`."""
    stops_at: str | None
    """While it is `failing`, when the server will give up."""


class YourTurnNotice(TypedDict):
    """It is your turn. This comes again after a pause."""

    type: Literal["your_turn"]
    """Always `your_turn`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class AllowedApp(TypedDict):
    """An app that you have let in, on however many devices."""

    client_id: str
    """The app's id."""
    name: str
    """Its name."""
    owner: PlayerName
    """Who registered it."""
    scopes: list[AppScope]
    """What it may do."""
    created_at: str
    """When you let it in."""
    used_at: str
    """When it last got a token."""


class AppView(TypedDict):
    """An app, as its owner sees it."""

    client_id: str
    """Its id in OAuth. It is no secret."""
    name: str
    """What players are shown."""
    redirect_uris: list[str]
    """Where a player may be sent back to."""
    webhook_url: str | None
    """Where notices are posted."""
    webhook: WebhookState | None
    """Null with no `webhook_url`."""
    players: int
    """How many players have let it in."""
    created_at: str
    """When it was registered."""


class AppWithSecret(TypedDict):
    client_id: str
    """Its id in OAuth. It is no secret."""
    name: str
    """What players are shown."""
    redirect_uris: list[str]
    """Where a player may be sent back to."""
    webhook_url: str | None
    """Where notices are posted."""
    webhook: WebhookState | None
    """Null with no `webhook_url`."""
    players: int
    """How many players have let it in."""
    created_at: str
    """When it was registered."""
    webhook_secret: str
    """Verifies a webhook's signature. It is shown only this once."""


class Arrangement(TypedDict):
    sets: list[list[Tile]]
    """The sets that are whole."""
    rest: list[Tile]
    """The tiles that are in none of them."""


class AuditEntry(TypedDict):
    """One thing that a member of staff did."""

    id: int
    """The entry's number."""
    at: str
    """When they did it."""
    staff: PlayerName
    """Who did it."""
    action: str
    """What they did, such as `nudge` or `end` to a game, or `ban`, `mute`, `rename` or `close_report` to a player."""
    target: str
    """The id of what they did it to."""
    detail: str
    """For `rename`, the new name."""
    reason: str
    """The reason that they gave."""


class BlockEntry(TypedDict):
    """A player whom you have blocked."""

    player: Profile
    """Who is blocked."""
    at: str
    """When you blocked them."""


class ChatMessage(TypedDict):
    """Something said at a table. It has either `text` or `phrase`."""

    id: int
    """It grows with each message of the game, from 1. Some may be missing."""
    at: str
    """When it was said."""
    seat: int
    """The seat that its speaker had then."""
    player: PlayerName
    """Who said it."""
    text: NotRequired[str]
    """What they typed. Show it as plain text."""
    phrase: NotRequired[str]
    """The id of one of `GET /phrases`."""


class ClockRestartedEvent(TypedDict):
    """The server was out, so the player on turn gets a whole turn again."""

    type: Literal["clock_restarted"]
    """Always `clock_restarted`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""


class Consent(TypedDict):
    """What an app asks of a player."""

    name: str
    """The app's name, which its owner chose."""
    owner: PlayerName
    """Who registered it."""
    scopes: list[AppScope]
    """What it wants to do."""
    mistake: str | None
    """What is wrong with the request, for the app's author. With one, the player cannot say yes."""
    refuse_url: str
    """Where to send a player who does not say yes."""


class ControlChangedEvent(TypedDict):
    """A person went away, or came back."""

    type: Literal["control_changed"]
    """Always `control_changed`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Their seat."""
    away: bool
    """Whether a bot plays for them from now on."""


class DeclinedNotice(TypedDict):
    """Someone turned down a seat at your table."""

    type: Literal["declined"]
    """Always `declined`."""
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: str | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""
    player: PlayerName | None
    """Who did."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class DeviceToken(TypedDict):
    id: str
    """The token's id, by which it can be revoked."""
    device: str
    """The label that it was given."""
    current: bool
    """Whether this request was made with it."""
    personal: bool
    """Whether it came from `POST /me/tokens`, and not from signing in."""
    scopes: list[Scope]
    """What it may do."""
    created_at: str
    """When it was issued."""
    used_at: str
    """About when it was last used."""


class DiscardMove(TypedDict):
    """Throw a tile, which ends the turn."""

    type: Literal["discard"]
    """Always `discard`."""
    tile: Tile | str
    """The tile to throw."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class FiledReport(TypedDict):
    """A report that staff have received."""

    id: str
    """The report's id."""
    at: str
    """When it was made."""
    player: PlayerName
    """Whom it is about."""
    reason: Literal["abuse", "cheating", "name", "other"]
    """The reason that was given."""
    game: str | None
    """The id of the game in which it happened."""
    text: str
    """The reporter's own words, if any. They go with the reporter's account."""


class Fined(TypedDict):
    """A move brought a fine, in 101."""

    seat: int
    """The seat that pays."""
    tile: Tile
    """The tile that was thrown or given back."""
    points: int
    """The size of the fine."""
    why: NotRequired[Literal["fed", "okey", "playable", "returned"] | None]
    """What it is for. A fine from the first release does not say."""
    melds: NotRequired[list[int] | None]
    """The ids of the melds that the tile fits, or for `fed` of those that it opened in."""


class FinedEvent(TypedDict):
    """A move brought a fine, in 101."""

    type: Literal["fined"]
    """Always `fined`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """The seat that pays."""
    tile: Tile
    """The tile that was thrown or given back."""
    points: int
    """The size of the fine."""
    why: NotRequired[Literal["fed", "okey", "playable", "returned"]]
    """What it is for. A fine from the first release does not say."""
    melds: NotRequired[list[int]]
    """The ids of the melds that the tile fits, or for `fed` of those that it opened in."""


class FinishMove(TypedDict):
    """Win the round, in the classic family."""

    type: Literal["finish"]
    """Always `finish`."""
    tile: Tile | str
    """The fifteenth tile, which is thrown."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class FinishingTile(TypedDict):
    """A throw that wins."""

    tile: Tile
    """The tile to throw."""
    kind: Literal["pairs", "sets"]
    """The kind of win."""
    points: int
    """What each opponent loses."""


FriendAcceptedNotice = TypedDict(
    "FriendAcceptedNotice",
    {
        "type": Literal["friend_accepted"],
        "from": PlayerName | None,
        "seq": int,
        "at": str,
    },
)


class FriendEntry(TypedDict):
    """A friend, or a request to become one."""

    player: Profile
    """The other player."""
    state: Literal["friends", "received", "sent"]
    """`sent` by you, `received` from them, or `friends`."""
    online: bool | None
    """Whether they were connected in the last five minutes. Null unless you are friends."""
    game: str | None
    """The id of the unfinished public game that they are in, if any. Null unless you are friends."""


FriendRequestNotice = TypedDict(
    "FriendRequestNotice",
    {
        "type": Literal["friend_request"],
        "from": PlayerName | None,
        "seq": int,
        "at": str,
    },
)


class GameCreatedEvent(TypedDict):
    """The table was set up."""

    type: Literal["game_created"]
    """Always `game_created`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    variant: Variant
    """The variant that is played."""
    rules: Rules
    """The options that the game is played by."""
    commitment: str
    """The SHA-256 that fixes the shuffles in advance, in hex."""


class GameEndedEvent(TypedDict):
    """The match is over. No event follows."""

    type: Literal["game_ended"]
    """Always `game_ended`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    reason: Literal["abandoned", "admin", "rounds", "score"]
    """Why it ended."""
    scores: list[int]
    """Each seat's final score."""
    ranks: list[int]
    """Each seat's place, from 1. Tied seats share one."""
    winners: list[int]
    """The seats that won. An abandoned game has none."""


class GameStartedEvent(TypedDict):
    """Play began."""

    type: Literal["game_started"]
    """Always `game_started`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    entropy: str
    """What the players added to the shuffles."""
    first_dealer: int
    """The seat that deals first."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    break_seconds: float
    """The time between rounds."""


class GameSummary(TypedDict):
    """A game in a list."""

    id: str
    """The game's id."""
    variant: Variant
    """The variant that is played."""
    status: Status
    """How far the game has come."""
    visibility: Literal["private", "public"]
    """Whether anyone may find and watch it."""
    rated: bool
    """Whether the result changes ratings."""
    stacked: bool
    """Whether its creator chose the decks."""
    imported: bool
    """Whether it came from a file."""
    seq: int
    """The number of the latest event."""
    round: int | None
    """The number of the latest round, or null before the first deal."""
    turn: int | None
    """The seat on turn, if one is."""
    ranks: list[int] | None
    """Each seat's place from 1, once the game has ended."""
    created_at: str
    """When the game was created."""
    ended_at: str | None
    """When it ended, if it has."""
    seats: list[SeatSummary]
    """The four seats, in order."""
    your_seat: int | None
    """Your seat, or null unless you sit here."""
    host: str | None
    """The id of the player who runs the waiting table, if anyone does."""
    rules: Rules
    """Every option of the variant, as it is played here."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    paused: bool
    """Whether the game is paused."""
    winners: list[int] | None
    """The seats that won, once the game has ended."""
    draw: bool
    """Whether every side shares first place."""
    forfeits: list[int]
    """The seats that count as last for being absent."""
    tournament: str | None
    """The id of the tournament that it is played in."""


class HandAtSeq(TypedDict):
    """How near one hand was to a win."""

    seq: int
    """The event after which it stood so."""
    seat: int
    """Whose hand it is."""
    tiles: int
    """How many tiles it has."""
    distance: int
    """The fewest tiles still to get. In 101, the tiles outside its best sets."""
    points: int | None
    """In 101, what those sets are worth."""
    arrangement: Arrangement
    """The hand, laid out in its best sets."""


class HandFinishedEvent(TypedDict):
    """A player finished, in the classic family."""

    type: Literal["hand_finished"]
    """Always `hand_finished`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who finished."""
    tile: Tile
    """The fifteenth tile, which they threw."""
    kind: Literal["pairs", "sets"]
    """Whether the hand is runs and groups, or pairs."""
    sets: list[list[Tile]]
    """The winning hand, set by set."""


class HandToAnalyse(TypedDict):
    tiles: list[Tile | str] | str
    """The hand, as a list or as one string."""
    indicator: Tile | str
    """The tile that was turned up."""
    variant: NotRequired[Variant | str]
    """The variant. The default is `"classic"`."""
    rules: NotRequired[Rules]
    """Options to change; see `GET /variants`."""
    seen: NotRequired[list[Tile | str] | str | None]
    """Other tiles that you know to be out of reach, such as discards. Leave out the hand and the indicator."""


class HeadToHead(TypedDict):
    """A player's record against one opponent."""

    opponent: PlayerName
    """Who the opponent is."""
    matches: int
    """How many matches they have played against each other."""
    ahead: int
    """In how many the player ranked better."""
    behind: int
    """In how many the player ranked worse."""


class HelpingTile(TypedDict):
    tile: Tile
    """A tile that would bring the hand nearer to a win."""
    unseen: int
    """How many copies of it may still be had."""


class IndicatorShownEvent(TypedDict):
    """A player showed the indicator's twin."""

    type: Literal["indicator_shown"]
    """Always `indicator_shown`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who showed it."""
    tile: Tile
    """The tile that was shown."""
    scores: list[int]
    """Each seat's score afterwards."""
    lines: list[Line]
    """What the show cost the others."""


class InvitationDeclinedEvent(TypedDict):
    """A player turned down the seat that was kept for them."""

    type: Literal["invitation_declined"]
    """Always `invitation_declined`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """The seat that is open again."""


InvitedNotice = TypedDict(
    "InvitedNotice",
    {
        "type": Literal["invited"],
        "game": str,
        "seat": int | None,
        "deadline": str | None,
        "from": PlayerName | None,
        "seq": int,
        "at": str,
    },
)


class LayOffMove(TypedDict):
    """Add a tile to a meld on the table, in 101."""

    type: Literal["lay_off"]
    """Always `lay_off`."""
    meld: int
    """The meld's id."""
    tile: Tile | str
    """The tile to add."""
    end: NotRequired[Literal["high", "low"] | None]
    """The end of a run to add it to, where it would fit both."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class Leader(TypedDict):
    rating: float
    """On Elo's scale, starting from 1500."""
    deviation: float
    """How unsure the rating is."""
    provisional: bool
    """True for the first ten games."""
    games: int
    """How many rated games it comes from."""
    rank: int
    """The place on the leaderboard, from 1."""
    player: PlayerName
    """Whose rating it is."""


class Limits(TypedDict):
    """This server's limits."""

    enforced: bool
    """Whether `quotas` and `at_once` hold. `sizes` always do."""
    quotas: list[QuotaView]
    """How often things may be done."""
    at_once: dict[str, int]
    """How many of a thing may be open at one time, by name."""
    sizes: dict[str, int]
    """The largest sizes and values, by name."""


class Meld(TypedDict):
    """A set on the table in 101."""

    id: int
    """Its number in the round, by which moves name it."""
    seat: int
    """The seat that laid it."""
    kind: Literal["group", "pair", "run"]
    """What kind of set it is."""
    tiles: list[Tile]
    """Its tiles. A run goes from low to high."""


class NewGame(TypedDict):
    """The settings of a new game."""

    variant: NotRequired[Variant | str]
    """The variant. The default is `"classic"`."""
    rules: NotRequired[Rules]
    """Options to change; see `GET /variants`."""
    seats: NotRequired[list[Seat]]
    """Who is to take each of the four seats. The default is you and three medium bots."""
    visibility: NotRequired[Literal["private", "public"]]
    """Whether anyone may find, watch and join the game. The default is `"private"`."""
    autostart: NotRequired[bool]
    """Whether the game starts as soon as no seat is open. The default is `true`."""
    first_dealer: NotRequired[int | None]
    """The seat that deals first. Left out, it is chosen at random, or is 0 with `decks`."""
    turn_seconds: NotRequired[int | None]
    """The time for a person's whole turn, or null for no clock. Left out, it is 30 if two or more people start."""
    bot_delay_ms: NotRequired[int]
    """How long a bot waits before each move. The default is `700`."""
    break_seconds: NotRequired[float]
    """The time between rounds. The default is `5`."""
    hints: NotRequired[bool | None]
    """Whether players may ask for hints. Left out, it is true if one person starts."""
    chat: NotRequired[Literal["off", "phrases", "text"]]
    """Left out, it is `text` at a private table and `phrases` at a public one."""
    decks: NotRequired[list[list[Tile | str] | str] | None]
    """Whole decks for the first rounds, in place of shuffled ones. Such a game counts in no statistic."""


class NewMeld(TypedDict):
    kind: Literal["group", "pair", "run"]
    """What kind of set it is."""
    tiles: list[Tile]
    """Its tiles."""


class NewRack(TypedDict):
    rack: list[Tile | str | None]
    """All your tiles on two rows of 15 slots, with null for an empty one."""


class NewTicket(TypedDict):
    """A wish for a game with strangers."""

    variant: NotRequired[Variant | str]
    """The variant. The default is `"classic"`."""
    rated: NotRequired[bool]
    """Whether to play for ratings. A game with the server's bots is not rated. The default is `false`."""
    bots_after_seconds: NotRequired[float | None]
    """The wait before bots fill the table, or null for never. Left out, it is 30, or never if `rated`."""
    rules: NotRequired[Rules]
    """For 101, `teams` and `escalating`. No other option can be chosen."""
    lapse_seconds: NotRequired[float | None]
    """The ticket is dropped unless you read it or ask again at least this often."""


class NewToken(TypedDict):
    name: str
    """A label for it in `GET /me/tokens`, in up to 64 characters."""
    scopes: list[Scope]
    """What it may do. Your own token must have each of them."""


class NewTournament(TypedDict):
    """Only the name is needed."""

    name: str
    """Up to 60 characters."""
    system: NotRequired[Literal["knockout", "mixer", "swiss"]]
    """How each stage is seated. The default is `swiss`."""
    stages: NotRequired[int]
    """The default is 3. A knockout ignores it."""
    duplicate: NotRequired[bool]
    """Whether all tables of a stage get the same deals. The default is false."""
    auto_advance: NotRequired[bool]
    """Whether a stage starts as soon as the one before has ended. The default is true."""
    starts_at: NotRequired[str | None]
    """When it starts by itself, in ISO 8601, and in UTC unless it names a zone. By default it waits for `/start`."""
    visibility: NotRequired[Literal["private", "public"]]
    """The default is `private`."""
    variant: NotRequired[Variant | str]
    """The default is `classic`. Changing it resets the `rules`."""
    rules: NotRequired[Rules]
    """The options that differ from the variant's own; see `GET /variants`."""
    turn_seconds: NotRequired[int | None]
    """The default is 30, and null means that too: without a clock, one absent player would stop everyone."""
    bot_delay_ms: NotRequired[int]
    """How long a bot waits before each move. The default is 700."""
    break_seconds: NotRequired[float]
    """The break between two rounds of a match. The default is 5."""


class OkeySwappedEvent(TypedDict):
    """A player took an okey from a meld, in 101."""

    type: Literal["okey_swapped"]
    """Always `okey_swapped`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who took it."""
    meld: int
    """The meld's id."""
    tile: Tile
    """The tile that was put in its place."""


class Opening(TypedDict):
    """The best that a hand of 101 can lay."""

    points: int
    """The most points that its runs and groups can make."""
    melds: list[NewMeld]
    """The runs and groups that make them."""
    pairs: int
    """The most pairs that it could make instead."""


class OpeningAnalysis(TypedDict):
    """The answer for 101."""

    okey: Tile
    """The tile that is wild."""
    opening: Opening
    """The best that the hand can lay."""


class OwnGame(TypedDict):
    """An unfinished game, as a snapshot lists it."""

    id: str
    """The game's id."""
    variant: Variant
    """The variant that is played."""
    status: Status
    """How far the game has come."""
    seat: int | None
    """Your seat, if you have one."""
    your_turn: bool
    """Whether it is waiting for your move."""
    deadline: str | None
    """When the current turn runs out, if it has a clock."""


class PageAllowedApp(TypedDict):
    """Follow `next` until it is null."""

    results: list[AllowedApp]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageAppView(TypedDict):
    """Follow `next` until it is null."""

    results: list[AppView]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageAuditEntry(TypedDict):
    """Follow `next` until it is null."""

    results: list[AuditEntry]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageBlockEntry(TypedDict):
    """Follow `next` until it is null."""

    results: list[BlockEntry]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageChatMessage(TypedDict):
    """Follow `next` until it is null."""

    results: list[ChatMessage]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageDeviceToken(TypedDict):
    """Follow `next` until it is null."""

    results: list[DeviceToken]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageFriendEntry(TypedDict):
    """Follow `next` until it is null."""

    results: list[FriendEntry]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageGameSummary(TypedDict):
    """Follow `next` until it is null."""

    results: list[GameSummary]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageLeader(TypedDict):
    """Follow `next` until it is null."""

    results: list[Leader]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PagePhraseView(TypedDict):
    """Follow `next` until it is null."""

    results: list[PhraseView]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageProfile(TypedDict):
    """Follow `next` until it is null."""

    results: list[Profile]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageVariantRating(TypedDict):
    """Follow `next` until it is null."""

    results: list[VariantRating]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageVariantView(TypedDict):
    """Follow `next` until it is null."""

    results: list[VariantView]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


PartnerWantedNotice = TypedDict(
    "PartnerWantedNotice",
    {
        "type": Literal["partner_wanted"],
        "tournament": str,
        "from": PlayerName | None,
        "seq": int,
        "at": str,
    },
)


class PauseAskedEvent(TypedDict):
    """A person asked for a pause."""

    type: Literal["pause_asked"]
    """Always `pause_asked`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Their seat."""


class PauseEndedEvent(TypedDict):
    """The game goes on."""

    type: Literal["pause_ended"]
    """Always `pause_ended`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    by: int | None
    """The seat that ended the pause, or null if its time ran out."""


class PauseStartedEvent(TypedDict):
    """The game stopped."""

    type: Literal["pause_started"]
    """Always `pause_started`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    ends_at: str
    """When it goes on at the latest."""


class PauseWithdrawnEvent(TypedDict):
    """A person no longer asks for a pause."""

    type: Literal["pause_withdrawn"]
    """Always `pause_withdrawn`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Their seat."""


class PersonalToken(TypedDict):
    id: str
    """The token's id, by which it can be revoked."""
    device: str
    """The label that it was given."""
    current: bool
    """Whether this request was made with it."""
    personal: bool
    """Whether it came from `POST /me/tokens`, and not from signing in."""
    scopes: list[Scope]
    """What it may do."""
    created_at: str
    """When it was issued."""
    used_at: str
    """About when it was last used."""
    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is shown only this once."""


class PileRefilledEvent(TypedDict):
    """The discards were shuffled into a new pile."""

    type: Literal["pile_refilled"]
    """Always `pile_refilled`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    pile: int
    """How many tiles the pile has now."""
    pile_tiles: NotRequired[list[Tile]]
    """The pile's tiles. They are given only in an ended round that is read whole, and in an export."""


class ProposedMeld(TypedDict):
    """In a run written upwards or downwards, an okey's place fixes its value. Another order must have one reading."""

    kind: Literal["group", "pair", "run"]
    """What kind of set it is."""
    tiles: list[Tile | str] | str
    """Its tiles, as a list or as one string."""


class RackView(TypedDict):
    rack: list[Tile | None]
    """Your tiles on two rows of 15 slots, with null for an empty one."""


class RankedDiscard(TypedDict):
    """The hand without one tile."""

    tile: Tile
    """The tile to throw."""
    distance: Distances
    """How far the rest is from a win."""
    helping: list[HelpingTile]
    """The tiles that would lower the nearer distance."""
    unseen: int
    """The sum of their unseen copies."""


class RecentGame(TypedDict):
    game: str
    """The game's id."""
    variant: Variant
    """The variant that was played."""
    ended_at: str
    """When it ended."""
    seat: int
    """The player's seat."""
    rank: int
    """Their place, from 1."""
    score: int
    """Their final score."""
    won: bool
    """Whether they came first, in a game that was no draw."""
    rated: bool
    """Whether the game was rated."""
    opponents: Literal["bots", "people"]
    """`people` if at least one opponent was a player's account."""
    draw: bool
    """Whether every side shared first place."""
    forfeited: bool
    """Whether they were rated as last for being absent."""


class ReportView(TypedDict):
    """A report as staff see it."""

    id: str
    """The report's id."""
    at: str
    """When it was made."""
    player: PlayerName
    """Whom it is about."""
    reason: Literal["abuse", "cheating", "name", "other"]
    """The reason that was given."""
    game: str | None
    """The id of the game in which it happened."""
    text: str
    """The reporter's own words, if any. They go with the reporter's account."""
    status: Literal["closed", "open"]
    """Whether staff have dealt with it."""
    reporter: PlayerName | None
    """Who made it, or null if their account has been deleted."""
    name: str
    """What the player was called when it was made."""
    chat: list[ChatMessage]
    """The game's latest 500 messages when it was made, less those of deleted accounts."""
    closing: AuditEntry | None
    """Who closed it, when and why."""


class RoundDealtEvent(TypedDict):
    """A round began."""

    type: Literal["round_dealt"]
    """Always `round_dealt`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that is wild in this round."""
    pile: int
    """How many tiles are in the pile."""
    scores: list[int]
    """Each seat's score as the round begins."""
    pot: int
    """The points in the pot, in Çanak."""
    hands: list[list[Tile] | None]
    """Each seat's tiles, with null for a hand that you may not see."""
    pile_tiles: NotRequired[list[Tile]]
    """The pile's tiles. They are given only in an ended round that is read whole, and in an export."""


class RoundDistances(TypedDict):
    """Always one page."""

    results: list[HandAtSeq]
    """All four hands at the deal, and then each as it changes."""
    next: None
    """Always null."""


class RoundEndedEvent(TypedDict):
    """A round is over."""

    type: Literal["round_ended"]
    """Always `round_ended`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    reason: Literal["finish", "match_over", "pile_empty", "turn_limit", "void"]
    """Why it ended."""
    winner: int | None
    """The seat that finished, if one did."""
    scores: list[int]
    """Each seat's score afterwards."""
    lines: list[Line]
    """Every change of score in the round, shows included."""
    hands: list[list[Tile]]
    """The tiles that each seat was left with."""
    seed: str | None
    """The seed of the round's shuffle, or null for a stacked deck."""
    pot: int
    """The points that stay in the pot."""


class RoundSummary(TypedDict):
    """An ended round."""

    number: int
    """Its number, from 1."""
    first_seq: int
    """The `seq` of its deal."""
    last_seq: int
    """The `seq` of its `round_ended`."""
    started_at: str
    """When it was dealt."""
    ended_at: str
    """When it ended."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that was wild."""
    reason: Literal["finish", "match_over", "pile_empty", "turn_limit", "void"]
    """Why it ended."""
    winner: int | None
    """The seat that finished, if one did."""
    scores: list[int]
    """Each seat's score afterwards."""
    lines: list[Line]
    """Every change of score in it."""
    seed: str | None
    """The seed of its shuffle, or null for a stacked deck."""


class RoundView(TypedDict):
    """The round in play, or the one that has just ended."""

    number: int
    """Its number, from 1."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that is wild."""
    pile: int
    """How many tiles are in the pile."""
    shown: int | None
    """The seat that showed the indicator's twin, if one did."""
    turn: int | None
    """The seat on turn, or null once the round has ended."""
    phase: Literal["discard", "draw", "ended"]
    """Whether that seat is to draw or to discard."""
    deadline: str | None
    """When the turn runs out, or once the round has ended, the next deal. It is null with no clock or in a pause."""
    melds: NotRequired[list[Meld]]
    """In 101, the sets on the table."""
    must_use: NotRequired[Tile | None]
    """In 101, the discard that the seat on turn has taken, and must lay or give back."""
    opening_needed: NotRequired[OpeningNeeded]
    """In 101, what an opening must reach."""


class SeatLeftEvent(TypedDict):
    """A seat was given up before the start."""

    type: Literal["seat_left"]
    """Always `seat_left`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """The seat that is open again."""
    bot: Literal["easy", "hard", "medium"] | None
    """The level of the bot that sat there, or null for a person."""


class SeatTakenEvent(TypedDict):
    """A person or a bot sat down. The view says who."""

    type: Literal["seat_taken"]
    """Always `seat_taken`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """The seat that was taken."""
    bot: Literal["easy", "hard", "medium"] | None
    """The bot's level, or null for a person."""


class SeatView(TypedDict):
    """One seat, as everyone sees it."""

    seat: int
    """Its number, from 0 to 3."""
    player: PlayerName | None
    """The person who sits here, or null for a bot or an empty seat."""
    bot: Literal["easy", "hard", "medium"] | None
    """The bot's level, or null for a person or an empty seat."""
    reserved_for: str | None
    """The id of the player for whom the empty seat is kept."""
    away: bool
    """Whether a bot is playing for its person."""
    score: int
    """Its score in the match."""
    tiles: int
    """How many tiles it holds."""
    discards: list[Tile]
    """The tiles on its discard pile, with the top one last."""
    taken: list[Tile]
    """The discards that it has taken in this round."""
    opened: NotRequired[Literal["pairs", "sets"] | None]
    """In 101, what it has opened with, or null if it has not."""
    fines: NotRequired[int]
    """In 101, the points of its fines in this round."""


class ServerStats(TypedDict):
    """The whole server's statistics."""

    games: int
    """Games that were played to their end."""
    abandoned: int
    """Games that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended."""
    shows: int
    """Indicators shown."""
    variants: dict[str, int]
    """Finished games, by variant."""
    outcomes: dict[str, int]
    """Rounds, by the `reason` that they ended for."""
    finishes: Finishes
    """All finishes."""
    average_turns_to_finish: float | None
    """The mean number of turns that a finisher took, or null if nobody has finished."""
    seats: list[Totals]
    """The totals of each of the four seats."""
    dealer: Totals
    """The dealer's totals."""
    levels: dict[str, Totals]
    """The totals of each bot level, and of `person`. A game or a round counts once for each seat."""
    days: list[Day]
    """The latest days, oldest first."""


class SnapshotNotice(TypedDict):
    """Where things stand. A stream starts with it, unless it resumes."""

    type: Literal["snapshot"]
    """Always `snapshot`."""
    games: list[OwnGame]
    """Your unfinished games, newest first."""
    invitations: list[OwnGame]
    """The games in which a seat is kept for you, newest first."""
    searching: bool
    """Whether you are waiting in matchmaking."""
    friend_requests: int
    """How many friend requests wait for your answer."""
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: str
    """When it happened."""


class SwapMove(TypedDict):
    """Take an okey from a meld, in 101."""

    type: Literal["swap"]
    """Always `swap`."""
    meld: int
    """The meld's id."""
    tile: Tile | str
    """The tile to put in its place."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


class TicketView(TypedDict):
    """A matchmaking ticket. One that finds no game is dropped after an hour."""

    variant: Variant
    """The variant that you asked for."""
    rated: bool
    """Whether you asked for a rated game."""
    bots_after_seconds: float | None
    """The wait before bots fill the table, or null for never."""
    created_at: str
    """When you asked."""
    game: str | None
    """The id of your game, or null until you are seated."""
    rules: Rules
    """For 101, `teams` and `escalating`."""
    lapse_seconds: float | None
    """How often the ticket must be renewed, or null if it need not be."""


class TileDiscardedEvent(TypedDict):
    """A player threw a tile."""

    type: Literal["tile_discarded"]
    """Always `tile_discarded`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who threw it."""
    tile: Tile
    """The tile that was thrown."""


class TileDrawnEvent(TypedDict):
    """A player took a tile."""

    type: Literal["tile_drawn"]
    """Always `tile_drawn`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who took it."""
    source: Literal["discard", "pile"]
    """Whether it came from the pile or was the last discard."""
    tile: Tile | None
    """The tile, or null where you may not see it."""


class TileLaidOffEvent(TypedDict):
    """A player added a tile to a meld, in 101."""

    type: Literal["tile_laid_off"]
    """Always `tile_laid_off`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who added it."""
    meld: int
    """The meld's id."""
    tile: Tile
    """The tile that was added."""
    end: Literal["high", "low"] | None
    """The end of the run that it went on, or null for a group."""


class TileReturnedEvent(TypedDict):
    """A player gave back the discard that they had taken, in 101."""

    type: Literal["tile_returned"]
    """Always `tile_returned`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who gave it back."""
    tile: Tile
    """The tile that was given back."""


class TilesMeldedEvent(TypedDict):
    """A player laid sets on the table, in 101."""

    type: Literal["tiles_melded"]
    """Always `tiles_melded`."""
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: str
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: NotRequired[Turn]
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: NotRequired[bool]
    """True for a move that the server made for an absent player. The default is `false`."""
    seat: int
    """Who laid them."""
    melds: list[Meld]
    """The new melds."""
    points: int
    """What they add up to."""


class TournamentChanges(TypedDict):
    """What is left out stays as it is."""

    name: NotRequired[str]
    """Up to 60 characters."""
    system: NotRequired[Literal["knockout", "mixer", "swiss"]]
    """How each stage is seated. The default is `swiss`."""
    stages: NotRequired[int]
    """The default is 3. A knockout ignores it."""
    duplicate: NotRequired[bool]
    """Whether all tables of a stage get the same deals. The default is false."""
    auto_advance: NotRequired[bool]
    """Whether a stage starts as soon as the one before has ended. The default is true."""
    starts_at: NotRequired[str | None]
    """When it starts by itself, in ISO 8601, and in UTC unless it names a zone. By default it waits for `/start`."""
    visibility: NotRequired[Literal["private", "public"]]
    """The default is `private`."""
    variant: NotRequired[Variant | str]
    """The default is `classic`. Changing it resets the `rules`."""
    rules: NotRequired[Rules]
    """The options that differ from the variant's own; see `GET /variants`."""
    turn_seconds: NotRequired[int | None]
    """The default is 30, and null means that too: without a clock, one absent player would stop everyone."""
    bot_delay_ms: NotRequired[int]
    """How long a bot waits before each move. The default is 700."""
    break_seconds: NotRequired[float]
    """The break between two rounds of a match. The default is 5."""


class TournamentSummary(TypedDict):
    """A tournament's settings, and how far it has got."""

    id: str
    """The tournament's id."""
    name: str
    """What its organiser called it."""
    organiser: PlayerName
    """Who runs it."""
    visibility: Literal["private", "public"]
    """A private one is not listed, and needs its `code`."""
    system: Literal["knockout", "mixer", "swiss"]
    """How each stage is seated."""
    stages: int
    """How many stages it has. In a knockout, this follows from the number of entrants."""
    duplicate: bool
    """Whether all tables of a stage get the same deals."""
    auto_advance: bool
    """Whether a stage starts as soon as the one before has ended."""
    starts_at: str | None
    """When it starts by itself."""
    variant: Variant
    """The variant of its games."""
    rules: Rules
    """Every option of its games."""
    turn_seconds: int
    """The time for a turn."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The break between two rounds of a match."""
    status: Literal["cancelled", "finished", "playing", "waiting"]
    """It goes from `waiting` to `playing`, and ends as `finished` or `cancelled`."""
    stage: int
    """The latest stage to have begun, or 0."""
    tables_in_play: int
    """How many tables of that stage have not ended."""
    awaits_advance: bool
    """Whether that stage has ended, and the next waits for the organiser."""
    entrant_count: int
    """How many entrants it lists."""
    seq: int
    """Grows with each change."""
    created_at: str
    """When it was made."""
    ended_at: str | None
    """When it finished or was cancelled."""


class TournamentView(TypedDict):
    """A tournament with its entrants and its tables."""

    id: str
    """The tournament's id."""
    name: str
    """What its organiser called it."""
    organiser: PlayerName
    """Who runs it."""
    visibility: Literal["private", "public"]
    """A private one is not listed, and needs its `code`."""
    system: Literal["knockout", "mixer", "swiss"]
    """How each stage is seated."""
    stages: int
    """How many stages it has. In a knockout, this follows from the number of entrants."""
    duplicate: bool
    """Whether all tables of a stage get the same deals."""
    auto_advance: bool
    """Whether a stage starts as soon as the one before has ended."""
    starts_at: str | None
    """When it starts by itself."""
    variant: Variant
    """The variant of its games."""
    rules: Rules
    """Every option of its games."""
    turn_seconds: int
    """The time for a turn."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The break between two rounds of a match."""
    status: Literal["cancelled", "finished", "playing", "waiting"]
    """It goes from `waiting` to `playing`, and ends as `finished` or `cancelled`."""
    stage: int
    """The latest stage to have begun, or 0."""
    tables_in_play: int
    """How many tables of that stage have not ended."""
    awaits_advance: bool
    """Whether that stage has ended, and the next waits for the organiser."""
    entrant_count: int
    """How many entrants it lists."""
    seq: int
    """Grows with each change."""
    created_at: str
    """When it was made."""
    ended_at: str | None
    """When it finished or was cancelled."""
    code: str | None
    """It lets anyone see and enter a private tournament. It is null for an outsider who did not send it."""
    entrants: list[EntrantView]
    """In the order in which they came. Those who left before they ever sat are not listed."""
    tables: list[TableView]
    """Those of every stage so far, in order."""


class Verdict(TypedDict):
    """The answer to a dry run."""

    legal: bool
    """Always true, since an illegal move is refused."""
    fine: int
    """What you would pay. An opening that fines your neighbour costs you nothing."""
    why: Literal["fed", "okey", "playable", "returned"] | None
    """The reason for the first of `fines`, or null."""
    melds: list[int]
    """The melds of the first of `fines`."""
    fines: list[Fined]
    """The fines that any seat would get."""


Event: TypeAlias = (
    GameCreatedEvent
    | SeatTakenEvent
    | SeatLeftEvent
    | InvitationDeclinedEvent
    | ControlChangedEvent
    | GameStartedEvent
    | ClockRestartedEvent
    | GameEndedEvent
    | PauseAskedEvent
    | PauseWithdrawnEvent
    | PauseStartedEvent
    | PauseEndedEvent
    | RoundDealtEvent
    | TileDrawnEvent
    | TileDiscardedEvent
    | IndicatorShownEvent
    | HandFinishedEvent
    | TilesMeldedEvent
    | TileLaidOffEvent
    | OkeySwappedEvent
    | TileReturnedEvent
    | FinedEvent
    | PileRefilledEvent
    | RoundEndedEvent
)
"""What happened in a game. Ignore types that you do not know."""


class EventPage(TypedDict):
    results: list[Event]
    """The events, oldest first."""
    next: str | None
    """The address of the next page, or null if there are no more yet."""


class HandAnalysis(TypedDict):
    """The answer for the classic family."""

    okey: Tile
    """The tile that is wild."""
    distance: Distances
    """How far the hand is from a win."""
    finishes: list[FinishingTile]
    """The throws that win, from the best down. It is empty for 14 tiles."""
    kind: Literal["pairs", "sets"]
    """The nearer kind of win."""
    arrangement: Arrangement
    """The hand, laid out for that kind."""
    discards: list[RankedDiscard]
    """Every throw, from the best down. It is empty for 14 tiles."""


class MeldMove(TypedDict):
    """Lay sets on the table, in 101. `legal_moves` offers only one of the melds that are possible."""

    type: Literal["meld"]
    """Always `meld`."""
    melds: list[ProposedMeld]
    """The sets to lay. An opening must be laid in one move."""
    expected_seq: NotRequired[int | None]
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: NotRequired[int | None]
    """The slot of the rack that the tile goes to or comes from."""


Move: TypeAlias = (
    DrawMove
    | DiscardMove
    | ShowMove
    | FinishMove
    | MeldMove
    | LayOffMove
    | SwapMove
    | ReturnMove
)
"""What a player can do on their turn."""


Notice: TypeAlias = (
    DeclinedNotice
    | EntryEndedNotice
    | FriendAcceptedNotice
    | FriendRequestNotice
    | GameEndedNotice
    | GameStartedNotice
    | HostChangedNotice
    | InvitedNotice
    | MatchedNotice
    | PartnerWantedNotice
    | RemovedNotice
    | SnapshotNotice
    | StageStartedNotice
    | TournamentEndedNotice
    | YourTurnNotice
)
"""News for one player. Ignore types that you do not know."""


class Overview(TypedDict):
    """The dashboard's figures."""

    now: str
    """When they were taken."""
    warnings: list[str]
    """What needs attention, in English."""
    live_games: int
    """How many games are in play."""
    waiting_games: int
    """How many games are waiting to start."""
    overdue_games: int
    """How many games the server is keeping waiting."""
    live_tournaments: int
    """How many tournaments are being played."""
    players_online: int
    """How many players have made a request, or followed a stream, in the last five minutes."""
    players_searching: int
    """How many players are waiting in matchmaking."""
    open_reports: int
    """How many reports wait for staff."""
    streams: int
    """How many streams are open."""
    bot_lag: BotLag
    """How late the bots move."""
    queues: dict[str, int | None]
    """How many tasks wait for each kind of worker, or null without Redis."""
    processes: list[Process]
    """The processes that are reporting. It is empty without Redis."""
    live: list[GameSummary]
    """The games that moved last."""
    overdue: list[GameSummary]
    """The games that have been kept waiting longest."""
    hours: list[Hour]
    """The last 48 hours, oldest first."""
    stats: ServerStats
    """The whole server's statistics."""


class OwnView(TypedDict):
    """What only the player in a seat sees."""

    seat: int
    """Your seat."""
    hand: list[Tile]
    """Your tiles, in order of colour and number."""
    rack: list[Tile | None] | None
    """Your tiles as you have arranged them on 30 slots. It is null in a view of the past."""
    legal_moves: list[Move]
    """What you can do now; each can be posted as it stands. In 101, it offers only one of the possible melds."""


class PageReportView(TypedDict):
    """Follow `next` until it is null."""

    results: list[ReportView]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageRoundSummary(TypedDict):
    """Follow `next` until it is null."""

    results: list[RoundSummary]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PageTournamentSummary(TypedDict):
    """Follow `next` until it is null."""

    results: list[TournamentSummary]
    """This page's entries."""
    next: str | None
    """The address of the next page, or null on the last."""


class PlayerStats(TypedDict):
    """One player's statistics. Private games are counted."""

    matches: int
    """Matches that were played to their end."""
    wins: int
    """Matches in first place, alone or tied. A draw is no win."""
    abandoned: int
    """Matches that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended in any way."""
    rounds_won: int
    """Rounds that they or their partner finished."""
    shows: int
    """Indicators shown."""
    points: int
    """The sum of all changes to their own score."""
    finishes: Finishes
    """Their own finishes."""
    elden: int
    """Finishes in 101 made in the turn of the round's first opening. They are in `finishes` too."""
    average_turns_to_finish: float | None
    """The mean number of their turns in the rounds that they finished, or null if there are none."""
    player: PlayerName
    """Whose they are."""
    streak: Streak
    """Their wins in a row."""
    variants: dict[str, Totals]
    """The totals, by variant."""
    recent: list[RecentGame]
    """Their last ten matches. Only the player finds private ones here."""
    head_to_head: list[HeadToHead]
    """Their ten most frequent opponents."""


class ReviewedDecision(TypedDict):
    """One move, beside the hard bot's."""

    seq: int
    """The event that the move made."""
    seat: int
    """Who moved."""
    auto: bool
    """Whether the server moved for an absent player."""
    move: Move
    """The move that was made."""
    best: Move
    """The hard bot's move."""
    cost: float
    """How many points `move` is expected to lose beside `best`."""
    verdict: Literal["best", "blunder", "good", "inaccuracy", "mistake"]
    """A grade for that cost."""
    distance: int
    """How far from a win the move left the hand."""
    reason: str
    """Why the bot chose `best`, in English."""
    code: str
    """A stable name for that reason, as in a hint."""
    facts: dict[str, int | str | list[Tile] | None]
    """The values in the reason, by name."""
    figures: NotRequired[MoveFigures]
    """Where `move` leaves the hand, if the two moves differ. Older reviews lack it."""
    best_figures: NotRequired[MoveFigures]
    """Where `best` leaves the hand, if the two moves differ. Older reviews lack it."""


class RoundReview(TypedDict):
    round: int
    """The round's number."""
    decisions: list[ReviewedDecision]
    """Its moves, in order."""
    seats: list[ReviewedSeat]
    """A summary for each seat."""
    bot_version: int
    """The version of the hard bot that judged it. The classic family and 101 count their own, from 1."""


class Standings(TypedDict):
    """Always one page."""

    results: list[Standing]
    """Best first."""
    next: None
    """Always null."""
    status: Literal["cancelled", "finished", "playing", "waiting"]
    """The tournament's status."""
    stage: int
    """The latest stage to have begun, or 0."""
    tournament: TournamentSummary
    """The tournament as these standings found it."""


class StandingsEvent(TypedDict):
    """The standings, as a stream carries them."""

    type: Literal["standings"]
    """Always `standings`."""
    results: list[Standing]
    """Best first."""
    next: None
    """Always null."""
    status: Literal["cancelled", "finished", "playing", "waiting"]
    """The tournament's status."""
    stage: int
    """The latest stage to have begun, or 0."""
    tournament: TournamentSummary
    """The tournament as these standings found it."""
    seq: int
    """The tournament's `seq`. Only the latest is sent, so there may be gaps."""


class WebhookMessage(TypedDict):
    """What a webhook posts."""

    type: NoticeType
    """The notice's `type`."""
    timestamp: str
    """The notice's `at`."""
    player: str
    """The id of the player whose notice it is."""
    data: Notice
    """The notice, just as their `/me/stream` has it."""


class WholeRound(TypedDict):
    number: int
    """Its number, from 1."""
    first_seq: int
    """The `seq` of its deal."""
    last_seq: int
    """The `seq` of its `round_ended`."""
    started_at: str
    """When it was dealt."""
    ended_at: str
    """When it ended."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that was wild."""
    reason: Literal["finish", "match_over", "pile_empty", "turn_limit", "void"]
    """Why it ended."""
    winner: int | None
    """The seat that finished, if one did."""
    scores: list[int]
    """Each seat's score afterwards."""
    lines: list[Line]
    """Every change of score in it."""
    seed: str | None
    """The seed of its shuffle, or null for a stacked deck."""
    events: list[Event]
    """Its events, with nothing hidden."""


class GameView(TypedDict):
    """A game as the caller may see it."""

    id: str
    """The game's id."""
    code: str | None
    """The code that lets its holder join. Only the table's own people are told it."""
    watch_code: str | None
    """The code that lets its holder watch. Only the table's own people are told it."""
    creator: bool
    """Whether you created the game."""
    host: str | None
    """The id of the player who runs the waiting table, if anyone does."""
    may_join: bool
    """Whether the table is waiting, and you would be welcome with the code that you sent."""
    variant: Variant
    """The variant that is played."""
    rules: Rules
    """Every option of the variant, as it is played here."""
    status: Status
    """How far the game has come."""
    seq: int
    """The number of the latest event."""
    rated: bool
    """Whether the result changes ratings."""
    stacked: bool
    """Whether its creator chose the decks."""
    imported: bool
    """Whether it came from a file."""
    commitment: str
    """The SHA-256 that fixes the shuffles in advance, in hex."""
    now: str
    """The server's time, against which to read the deadlines."""
    created_at: str
    """When the game was created."""
    visibility: Literal["private", "public"]
    """Whether anyone may find and watch it."""
    autostart: bool
    """Whether it starts as soon as no seat is open."""
    first_dealer: int
    """The seat that deals first."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The time between rounds."""
    hints: bool
    """Whether players may ask for hints."""
    chat: Literal["off", "phrases", "text"]
    """What the seated may say: any `text`, only ready `phrases`, or nothing when it is `off`."""
    rematch: str | None
    """The id of the next game, once someone has asked for one."""
    paused: bool
    """Whether the game is paused."""
    pause_asked: list[int]
    """The seats that ask for a pause."""
    pause_ends_at: str | None
    """When the pause ends at the latest."""
    clock_seconds_left: float | None
    """In a pause, what remains of the turn or of the break."""
    rounds_scored: int
    """How many rounds have counted."""
    pot: int
    """The points in the pot, in Çanak."""
    ranks: list[int] | None
    """Each seat's place from 1, once the game has ended."""
    winners: list[int] | None
    """The seats that won, once the game has ended."""
    draw: bool
    """Whether every side shares first place."""
    forfeits: list[int]
    """The seats that count as last for being absent."""
    tournament: str | None
    """The id of the tournament that it is played in."""
    sealed: bool
    """Other tables are still playing the same deals, so no code lets anyone watch."""
    last_round: RoundEndedEvent | None
    """The end of the latest round that has ended."""
    seats: list[SeatView]
    """The four seats, in order."""
    round: RoundView | None
    """The current round, or null before the first deal."""
    you: OwnView | None
    """Your own tiles and moves, or null if you have no seat."""


class HintView(TypedDict):
    """The hard bot's advice."""

    seq: int
    """The `seq` of the position that it is for."""
    move: Move
    """Its move, which can be posted as it stands."""
    reason: str
    """Why, in English."""
    code: str
    """A stable name for that reason."""
    facts: dict[str, int | str | list[Tile] | None]
    """The values in the reason, by name."""
