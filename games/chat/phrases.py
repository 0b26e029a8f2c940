"""What anyone may say at any table. None insults, and none tells of a tile. A released id never changes."""

from typing import NamedTuple


class Phrase(NamedTuple):
    en: str
    tr: str


PHRASES = {
    "hello": Phrase("Hello, everyone!", "Herkese selam!"),
    "welcome": Phrase("Welcome!", "Hoş geldin!"),
    "good_luck": Phrase("Good luck!", "Bol şans!"),
    "well_played": Phrase("Well played!", "Eline sağlık!"),
    "congratulations": Phrase("Congratulations!", "Tebrikler!"),
    "thanks": Phrase("Thanks!", "Sağ ol!"),
    "sorry": Phrase("Sorry!", "Kusura bakma!"),
    "oh_no": Phrase("Oh no!", "Tüh be!"),
    "lucky": Phrase("What luck!", "Bu ne şans!"),
    "beginners_luck": Phrase("Beginner's luck.", "Acemi şansı."),
    "hurry": Phrase("Come on, the tea's getting cold.", "Hadi, çaylar soğudu."),
    "one_moment": Phrase("One moment, I'm sorting my tiles.", "Bir saniye, taşları diziyorum."),
    "no_stealing": Phrase("No stealing tiles!", "Taş çalmak yok!"),
    "tea_on_me": Phrase("The tea's on me!", "Çaylar benden!"),
    "tea_on_you": Phrase("The tea's on you!", "Çaylar senden!"),
    "good_game": Phrase("Good game!", "Güzel oyundu!"),
    "again": Phrase("One more?", "Bir el daha?"),
    "goodbye": Phrase("I have to go. Enjoy the game!", "Bana müsaade, iyi oyunlar!"),
}
