"""Player names: what they may be, and those made up for guests."""

import secrets

import regex
from confusable_homoglyphs.categories import alias as script_of
from django.core.exceptions import ValidationError

from accounts.spelling import INVISIBLE, is_right_to_left, skeleton
from common.ids import random_id

MAX_NAME_LENGTH = 24
# No name starts so. An id can therefore stand wherever a name does, and nobody can take one.
ID_PREFIX = "_"
ID_LENGTH = 13

NAME_HELP = "Letters of any one alphabet or script, digits, _ and -."
NAME_RESERVED = "That name, or one that looks just like it, is kept for the site."

# The site's own words for those who are not players, and titles that would claim its authority.
_RESERVED = "You Someone Solver Pacer Admin Administrator Moderator Staff"

# A letter has a few marks at most, and none twice. Tibetan and Japanese part words with a dot.
_SHAPE = regex.compile(
    r"(?=[\p{L}\p{Nd}])(?:\p{L}(?:([\p{Mn}\p{Mc}])(?!\1)){0,4}|[\p{Nd}_\-\u0f0b\u30fb])+"
)
# Persian, Sinhala and others spell with these. Anywhere else they would only be invisible.
_SPELLING_JOINER = regex.compile(
    r"(?<=\p{ccc=Virama})[\u200c\u200d]|(?<=\p{Joining_Type=D})\u200c(?=\p{Arabic})"
)
_WHOLE_WORD = regex.compile(r"[\p{Han}\p{Hangul}]")
# Japanese, Korean and Chinese are each written in several scripts at once.
_MIXTURES = (("HAN", "HIRAGANA", "KATAKANA"), ("HAN", "HANGUL"), ("HAN", "BOPOMOFO"))
# Accents, and the turned comma that is a letter in Hawaiian and Uzbek.
_WITH_ANY_SCRIPT = r"0-9_\-\p{scx=Inherited}\u02bb"

_ADJECTIVES = """
    Amber Bold Brave Brisk Calm Clever Cosmic Daring Deft Eager Fleet Gentle Golden Happy Jolly Keen
    Lively Lucky Merry Mighty Nimble Noble Patient Plucky Quick Quiet Royal Sharp Silver Steady
    Sunny Swift Tidy Vivid Wily Witty
"""
_ANIMALS = """
    Badger Bison Crane Dingo Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibex Jaguar Koala
    Lemur Lynx Magpie Marten Moose Newt Ocelot Orca Otter Owl Panda Puffin Quokka Raven Robin Seal
    Stoat Tapir Tiger Walrus Wren
"""


def validate_name(name: str) -> None:
    """Takes a name that has been normalised."""
    letters = _SPELLING_JOINER.sub("", name)
    shortest = 1 if _WHOLE_WORD.match(name) else 2
    if not (
        shortest <= len(name) <= MAX_NAME_LENGTH
        and letters.isprintable()
        and not INVISIBLE.search(letters)
        and _SHAPE.fullmatch(letters)
    ):
        raise ValidationError(
            f"A name has 2 to {MAX_NAME_LENGTH} characters: letters, digits, _ and -, "
            "and starts with a letter or a digit."
        )
    if not _is_in_one_script(letters):
        raise ValidationError("A name keeps to one alphabet or script, such as Latin or Cyrillic.")
    # A digit would be drawn in the same place whether it came first or last.
    if is_right_to_left(name) and not name[0].isalpha():
        raise ValidationError("A name that is written from right to left starts with a letter.")


def is_reserved(name: str) -> bool:
    return skeleton(name) in map(skeleton, _RESERVED.split())


def _is_in_one_script(name: str) -> bool:
    scripts = set(map(script_of, name)) - {"COMMON", "INHERITED", "Unknown"}
    for mixture in (*([script] for script in scripts), *(_MIXTURES if scripts else ())):
        own = "".join(rf"\p{{scx={script}}}" for script in mixture)
        if regex.fullmatch(f"[{own}{_WITH_ANY_SCRIPT}]+", name):
            return True
    return name.isascii()


def new_player_id() -> str:
    return ID_PREFIX + random_id(ID_LENGTH - len(ID_PREFIX))


def guest_name(digits: int) -> str:
    number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
    return f"{secrets.choice(_ADJECTIVES.split())}{secrets.choice(_ANIMALS.split())}{number}"
