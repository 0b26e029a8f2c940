"""Plays well enough to end a game, through the API alone."""

from tests.e2e.stack import eventually

PREFERRED = ["finish", "show", "swap", "meld", "lay_off", "draw", "discard", "return"]


def play(game, people, until=lambda view: view["status"] == "finished"):
    """Moves for `people` until the view of one of them passes `until`, and returns that view."""

    def next_view():
        views = (person.view(game) for person in people)
        return next(((who, v) for who, v in zip(people, views, strict=True) if _ready(v, until)), None)

    while True:
        person, view = eventually(next_view, 120, f"a person's turn in {game}")
        while view["you"]["legal_moves"] and not until(view):
            view = person.post(f"/games/{game}/moves", choose(person, view))
        if until(view):
            return view


def choose(person, view):
    legal = view["you"]["legal_moves"]
    move = min(legal, key=lambda move: (PREFERRED.index(move["type"]), move.get("source") == "discard"))
    if move["type"] != "discard" or view["variant"] == "101":
        return move
    hand = {"tiles": view["you"]["hand"], "indicator": view["round"]["indicator"], "variant": view["variant"]}
    return {"type": "discard", "tile": person.post("/analysis/hand", hand)["discards"][0]["tile"]}


def _ready(view, until):
    return view["you"]["legal_moves"] or until(view)
