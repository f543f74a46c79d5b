"""Every difference between indic-numtowords 1.1 and us."""

from spelling.opinions.rules import ours, words

CARDINALS = {
    "bn": [
        words(ours, "পনেরো>পনের সতেরো>সতের আঠাশ>আটাশ অষ্টআশি>আটাশি ঊন>উন ঊনিশ>উনিশ", "both spellings are in use"),
        words(ours, "দুশো>দুইশত ছশো>ছয়শত তিনশো>তিনশত নশো>নয়শত শো>শত", "the formal hundreds"),
    ],
    "te": [ours("సున్నా", "సున్న", "both spellings are in use"), ours("(?<!ముప్పై )ఐదు", "అయిదు", "likewise")],
}
ORDINALS = {}
