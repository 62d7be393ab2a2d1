"""When two texts are one name, and when they only look alike.

Both keys are stored with each player, so a change to either needs a migration that fills them anew.
"""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs import confusables

# Nothing longer is a name, and normalising a long run of marks takes quadratic time.
LONGEST_TYPED = 150

# The last is Braille's blank, which Unicode counts as a symbol.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_ALIKE_ALPHABETS = [regex.compile(rf"\p{{{name}}}") for name in ("Latin", "Greek", "Cyrillic")]
# Turkish has a dotted and a dotless i, and pairs them with the capitals in its own way.
_ANY_I = regex.compile(r"[i\u0131]\u0307?")
_HIDDEN_DOT = regex.compile(r"(?<=[jl])\u0307")
# Unicode's table takes many small Cyrillic letters to these, and stops there.
_SMALL_CAPITALS = str.maketrans("ᴀʙᴅᴇꜰɢʜᴊᴋĸʟᴍʍɴᴘʀᴛ", "abdefghjkklmmnprt")
_ASCII_LOOK_ALIKES = {"0": "o", "1": "l", "i": "l", "rn": "m", "vv": "w", "-": "_"}


def normalised(typed: str) -> str:
    """As a name is stored: accents joined to their letters, and full-width letters made plain."""
    name = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED])
    # NFKC splits the vowel AM of Thai and Lao, which fonts then draw badly.
    return name.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def name_key(text: str) -> str:
    """The same for every way to type one name, in any case."""
    return _caseless(_decomposed(text))


def skeleton(text: str) -> str:
    """The same for texts that look alike, after Unicode's standard 39."""
    # Case goes second: Greek's capital nu looks like N, but its small one like v.
    shapes = _caseless(_decomposed(text).translate(_prototypes())).translate(_SMALL_CAPITALS)
    shapes = _HIDDEN_DOT.sub("", "".join(shapes.split()))
    if is_right_to_left(text):
        shapes = shapes[::-1]
    for letters, look_alike in _ASCII_LOOK_ALIKES.items():
        shapes = shapes.replace(letters, look_alike)
    return shapes


def look_alike(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) or skeleton(one) == skeleton(other)


def is_disguised(text: str) -> bool:
    """For a label of several words, each of which may have a script of its own."""
    for word in regex.findall(r"[\w\p{Default_Ignorable_Code_Point}]+", text):
        alphabets = sum(bool(alphabet.search(word)) for alphabet in _ALIKE_ALPHABETS)
        # An emoji's own joiner or selector may come before a word, but never follows a letter.
        if alphabets > 1 or (alphabets and regex.search(rf"\p{{L}}{INVISIBLE.pattern}", word)):
            return True
    return False


def is_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(INVISIBLE.sub("", text)))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", INVISIBLE.sub("", text[:LONGEST_TYPED]))


def _caseless(text: str) -> str:
    return _ANY_I.sub("i", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _prototypes() -> dict[int, str]:
    """For each character outside ASCII, the text that stands for all that look like it."""
    # The library lists each pair both ways, so a group's prototype is the one with most partners.
    partners = {
        INVISIBLE.sub("", text): [INVISIBLE.sub("", each["c"]) for each in found]
        for text, found in confusables.confusables_data.items()
    }

    def precedence(text: str) -> tuple[int, int, str]:
        return -len(partners[text]), -len(text), text

    return {
        ord(text): min(text, *others, key=precedence)
        for text, others in partners.items()
        if len(text) == 1 and not text.isascii()
    }
