"""The entries of a game's log: steps and commands."""

from enum import StrEnum
from functools import lru_cache

from game.engine.errors import MalformedError
from game.engine.moves import HOME, Move, parse_move

# Room for one move and then the whole of the largest pack going home.
MAX_ACTION_LENGTH = 1024


class Command(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    PAUSE = "pause"
    RESUME = "resume"
    RESIGN = "resign"
    HINT = "hint"
    TIMEOUT = "timeout"


SERVER_COMMANDS = frozenset({Command.HINT, Command.TIMEOUT})

# One gesture and the auto-play that followed it, undone as one.
Step = tuple[Move, ...]
Action = Step | Command

_COMMANDS = {command.value: command for command in Command}


@lru_cache(maxsize=4096)
def parse_action(text: str) -> Action:
    if len(text) > MAX_ACTION_LENGTH:
        raise MalformedError(
            "action_too_long", f"An action has at most {MAX_ACTION_LENGTH} characters."
        )
    if command := _COMMANDS.get(text.strip().lower()):
        return command
    step = tuple(map(parse_move, text.split()))
    if not step:
        raise MalformedError("empty_action", "The action is empty.")
    for move in step[1:]:
        if move.target != HOME:
            raise MalformedError(
                "malformed_step",
                f"Only foundation moves may follow a step's first move. Send {move} on its own.",
            )
    return step


@lru_cache(maxsize=4096)
def format_action(action: Action) -> str:
    return action.value if isinstance(action, Command) else " ".join(map(str, action))
