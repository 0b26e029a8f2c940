import pytest
from django.db.models.functions import Collate

from players.models import Player
from players.names import fold, folded

SPELLINGS = {
    "isil": ["Işıl", "IŞIL", "İŞİL", "ısıl", "i\u0307s\u0327il", "Ișil"],
    "cagri ozturk": ["Çağrı Öztürk", "ÇAĞRI ÖZTÜRK"],
    "kazim": ["Kâzım", "KÂZIM"],
    "søren": ["SØREN"],
    "иван": ["Иван", "ИВАН"],
}


@pytest.mark.parametrize("locale", ["C", "default", "tr-x-icu"])
def test_python_and_sql_fold_every_spelling_alike_in_any_locale(db, locale):
    wanted = {name: plain for plain, names in SPELLINGS.items() for name in names}
    Player.objects.bulk_create(Player(name=name) for name in wanted)
    players = Player.objects.alias(local=Collate("name", locale))
    assert dict(players.values_list("name", folded("local"))) == {name: fold(name) for name in wanted} == wanted
