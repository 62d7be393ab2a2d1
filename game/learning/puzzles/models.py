from django.db import models
from django.db.models import Q

from accounts.models import User
from game.engine.board import Board
from game.engine.cards import parse_card
from game.engine.moves import parse_move
from game.engine.variants import RULE_SETS
from game.learning.puzzles.generator.problems import Goal, Problem
from game.play.models import PUBLIC_ID_LENGTH, Deal, rule_set_choices

PROVISIONAL_ATTEMPTS = 10


class Skill(models.Model):
    """A player's strength, or a puzzle's difficulty, on one scale."""

    mu = models.FloatField(help_text="openskill's estimate.")
    sigma = models.FloatField(help_text="Its uncertainty.")
    rating = models.IntegerField(help_text="The estimate on the scale that players see.")
    attempts = models.PositiveIntegerField(default=0, help_text="First attempts that have ended.")
    solved = models.PositiveIntegerField(default=0, help_text="How many of those solved it.")

    class Meta:
        abstract = True


class Puzzle(Skill):
    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, help_text="A digest of the board and goal."
    )
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    board = models.JSONField()
    goal = models.CharField(max_length=6, choices=[(goal.value, goal.value) for goal in Goal])
    card = models.CharField(max_length=2, blank=True)
    par = models.PositiveSmallIntegerField()
    solution = models.TextField()
    tricky = models.BooleanField(help_text="The obvious moves do not solve it.")
    deal = models.OneToOneField(
        Deal, models.SET_NULL, null=True, blank=True, help_text="If it arose in a finished game."
    )

    class Meta:
        indexes = [
            models.Index(fields=["rating", "id"], name="puzzle_by_rating"),
            models.Index(fields=["par"], condition=Q(attempts=0), name="puzzle_untried"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/puzzles/{self.id}"

    @property
    def problem(self) -> Problem:
        return Problem(
            RULE_SETS[self.rules_key],
            Board.from_json(self.board),
            Goal(self.goal),
            parse_card(self.card) if self.card else None,
            self.par,
            tuple(map(parse_move, self.solution.split())),
            self.tricky,
        )


class DailyPuzzle(models.Model):
    day = models.DateField(primary_key=True)
    puzzle = models.OneToOneField(Puzzle, models.PROTECT, related_name="daily")

    def __str__(self) -> str:
        return str(self.day)


class PuzzleRating(Skill):
    """A player has one from the end of their first attempt."""

    player = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="puzzle_rating"
    )

    class Meta:
        indexes = [models.Index(fields=["-rating", "player"], name="puzzle_rating_order")]

    def __str__(self) -> str:
        return f"{self.rating}{'?' if self.provisional else ''}"

    @property
    def provisional(self) -> bool:
        return self.attempts < PROVISIONAL_ATTEMPTS


class Attempt(models.Model):
    """A player's first attempt at a puzzle, from its first move. Later ones are not stored.

    Those with a `rating`, in the order of `at`, are the history of the player's rating.
    """

    player = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="first_attempts")
    moves = models.TextField(blank=True)
    at = models.DateTimeField(help_text="Its last move, which in the end is its finish.")
    solved = models.BooleanField(null=True, help_text="Empty while it is open.")
    rating = models.IntegerField(
        null=True, blank=True, help_text="The player's, afterwards. Empty if a merge dropped it."
    )
    change = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_first_attempt")
        ]
        indexes = [
            models.Index(fields=["player", "at"], name="puzzle_history"),
            models.Index(fields=["player"], condition=Q(solved=None), name="puzzle_attempt_open"),
        ]

    def __str__(self) -> str:
        return f"Attempt at {self.puzzle_id}"

    @property
    def is_open(self) -> bool:
        return self.solved is None
