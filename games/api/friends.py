"""The caller's friends. The routes are here, and not in `players`, since they show the game that a friend is in."""

from collections.abc import Sequence
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct, field
from rest_framework.request import Request

from games.tables import listing
from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, PageQuery, page
from players.api.shapes import PlayerName, Profile, profile_of
from players.auth import caller
from players.notice_shapes import NoticeShape
from players.social import friends, presence
from players.social.friends import Friend, State


class FriendsQuery(PageQuery):
    state: Annotated[State, Meta(description="Keeps only the entries in this state.")] | None = None
    player: Annotated[str, Meta(max_length=32, description="Keeps only the entry of this player's id.")] | None = None


class FriendEntry(Struct):
    """A friend, or a request to become one."""

    player: Profile
    """The other player."""
    state: State
    """`sent` by you, `received` from them, or `friends`."""
    online: bool | None
    """Whether they were connected in the last five minutes. Null unless you are friends."""
    game: str | None
    """The id of the unfinished public game that they are in, if any. Null unless you are friends."""


class FriendRequestNotice(NoticeShape, tag="friend_request"):
    """A player has asked to be your friend."""

    sender: PlayerName | None = field(name="from")
    """Who asked, or null if they were a guest who has since been removed."""


class FriendAcceptedNotice(NoticeShape, tag="friend_accepted"):
    """A player has accepted your friend request."""

    sender: PlayerName | None = field(name="from")
    """Who accepted, or null if they were a guest who has since been removed."""


def _entries(listed: Sequence[Friend]) -> dict[Friend, FriendEntry]:
    close = [friend.player.id for friend in listed if friend.state == "friends"]
    online, games = presence.online(close), listing.public_games_of(close)
    entries = {friend: FriendEntry(profile_of(friend.player), friend.state, None, None) for friend in listed}
    for entry in entries.values():
        if entry.state == "friends":
            entry.online, entry.game = entry.player.id in online, games.get(entry.player.id)
    return entries


class MyFriends(Endpoint):
    tag = "people"

    @operation("list_friends", {200: Page[FriendEntry]}, scope="social")
    def get(self, request: Request, query: FriendsQuery) -> HttpResponse:
        """List your friends, then the requests that you have received, then those that you have sent."""
        after = query.after(tuple[Annotated[int, Meta(ge=0, lt=len(friends.STATES))], str])
        found = friends.listed(caller(request), query.state, query.player, after, query.limit + 1)
        return answer(page(request, found, query.limit, lambda friend: friend.sort_key, _entries(found).__getitem__))


class MyFriend(Endpoint):
    tag = "people"

    @operation("add_friend", {200: FriendEntry}, scope="social")
    def put(self, request: Request, player_id: str) -> HttpResponse:
        """Ask a player to be your friend, or accept their request. A repeat changes nothing."""
        friend = friends.ask(caller(request), player_id)
        return answer(_entries([friend])[friend])

    @operation("remove_friend", {204: None}, scope="social")
    def delete(self, request: Request, player_id: str) -> HttpResponse:
        """Withdraw your request, decline theirs, or end a friendship. They are not told."""
        friends.drop(caller(request), player_id)
        return no_content()
