"""Adds a message to a game's chat. The game is not locked, so talk never holds up a move."""

import unicodedata
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.chat.following import TOPIC
from games.chat.phrases import PHRASES
from games.models import Game, Message
from games.tables import access
from okeyserver.http.problems import Problem, invalid
from okeyserver.infra.database import columns, defer, instance, query
from okeyserver.infra.notifications import Growth, Topic, notify
from okeyserver.infra.timestamps import moment
from okeyserver.sentences import Sentence
from players.models import Player
from players.names import INVISIBLE
from players.refusals import need_active

MAX_TEXT = 300
# Time enough to say "good game", and to agree on another.
OPEN_AFTER_END = timedelta(minutes=10)

# A deletion or a merge is thus either seen here, or comes later and finds the message.
_LOCK_SPEAKER = f"SELECT {columns(Player, 'p')} FROM players_player p WHERE p.id = %s FOR SHARE"
_ADD = """
WITH conversation AS (
    INSERT INTO games_conversation AS c (game_id, last) VALUES (%s, 1)
    ON CONFLICT (game_id) DO UPDATE SET last = c.last + 1 RETURNING game_id, last
)
INSERT INTO games_message (game_id, number, at, seat, player_id, text, phrase)
SELECT game_id, last, %s, %s, %s, %s, %s FROM conversation RETURNING number
"""


@transaction.atomic(savepoint=False)
def say(game_id: str, player: Player, code: str | None, text: str | None, phrase: str | None) -> Message:
    locked = defer(_LOCK_SPEAKER, [player.id])
    state = access.readable(game_id, player, code)
    speaker = instance(Player, locked.rows[0])
    need_active(speaker)
    message = Message(game_id=game_id, at=moment(), seat=state.need_seat(player), player=speaker)
    if text is not None and phrase is None:
        message.text = _clean_text(text)
    elif phrase is not None and text is None:
        message.phrase = _known_phrase(phrase)
    else:
        raise invalid("body", Sentence("A message has either `text` or `phrase`."))
    _need_voice(state.game, message)
    [(message.number,)] = query(_ADD, [game_id, message.at, message.seat, player.id, message.text, message.phrase])
    transaction.on_commit(partial(notify, [Growth(Topic(TOPIC, game_id), message.number)]), robust=True)
    return message


def closes_at(game: Game) -> datetime | None:
    """None until the game has ended."""
    return game.ended_at and game.ended_at - game.ahead + OPEN_AFTER_END


def is_open(game: Game) -> bool:
    end = closes_at(game)
    return game.chat_mode != "off" and (end is None or timezone.now() < end)


def _need_voice(game: Game, message: Message) -> None:
    if game.chat_mode == "off":
        raise Problem("forbidden", Sentence("This table has no chat.", why="off"))
    if not is_open(game):
        raise Problem("game_over", Sentence("The game is over, and its chat has closed."))
    if message.player.muted:
        raise Problem("muted", Sentence("Staff have muted you, so you cannot chat."))
    if message.text and game.chat_mode == "phrases":
        raise Problem("forbidden", Sentence("At this table, only the ready phrases can be said.", why="phrases"))


def _clean_text(typed: str) -> str:
    text = "\n".join(typed.strip().splitlines())
    if any(unicodedata.category(c) == "Cc" and c not in "\n\t" for c in text):
        raise invalid("text", Sentence("A message cannot contain control characters."))
    if not INVISIBLE.sub("", text).strip():
        raise invalid("text", Sentence("A message cannot be empty."))
    return text


def _known_phrase(typed: str) -> str:
    phrase = typed.strip().lower()
    if phrase not in PHRASES:
        raise invalid("phrase", Sentence("{text!r} is not the id of a phrase. GET /phrases lists them.", text=typed))
    return phrase
