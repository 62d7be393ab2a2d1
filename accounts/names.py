"""Player names: what they may be, when two are the same, and those made up for guests."""

import secrets

from django.core.validators import RegexValidator
from django.db.models import Expression, F, Func, Value
from django.db.models.functions import Lower, Replace

from common.ids import random_id

MAX_NAME_LENGTH = 24
# No name starts so. An id can therefore stand wherever a name does, and nobody can take one.
ID_PREFIX = "_"
ID_LENGTH = 13

# Keeping to one alphabet rules out a whole world of look-alike letters.
validate_name = RegexValidator(
    rf"\A[A-Za-z0-9][A-Za-z0-9_-]{{1,{MAX_NAME_LENGTH - 1}}}\Z",
    f"A name has 2 to {MAX_NAME_LENGTH} characters: letters from A to Z, digits, _ and -, "
    "and starts with a letter or a digit.",
)

_LOOK_ALIKES = {"0": "o", "1": "l", "i": "l", "rn": "m", "vv": "w", "-": "_"}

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


def skeleton(name: F | Expression) -> Func:
    """A name with its case and look-alike letters levelled. No two players share one."""
    levelled: Func = Lower(name)
    for letters, look_alike in _LOOK_ALIKES.items():
        levelled = Replace(levelled, Value(letters), Value(look_alike))
    return levelled


def new_player_id() -> str:
    return ID_PREFIX + random_id(ID_LENGTH - len(ID_PREFIX))


def guest_name(digits: int) -> str:
    number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
    return f"{secrets.choice(_ADJECTIVES.split())}{secrets.choice(_ANIMALS.split())}{number}"
