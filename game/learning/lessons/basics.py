"""The lessons that teach the rules."""

from game.learning.lessons.shapes import EMPTY_CELLS, LessonContent, placed, sent_home, task

FOUNDATIONS: LessonContent = {
    "slug": "foundations",
    "title": "Send cards home",
    "summary": "The aim of the game: four piles, from ace to king.",
    "cards": ["AH", "2H", "3H"],
    "shows_limit": False,
    "tasks": [
        task(
            "You win by sending every card home to a foundation. Each suit has one, and it starts "
            "with the ace. Tap or click the ace of hearts, or drag it to its marked place.",
            columns="9C AH | KD 5S | 8D | JS | 6S | TH | 4C | QH",
            goal=sent_home("AH"),
            aims="AH f3",
            solution="t1-f",
            nudge="Only an ace can start a foundation, so begin with the marked one.",
            praise="The ace is home, and there it stays.",
        ),
        task(
            "A foundation goes up in its own suit: ace, 2, 3, and so on to the king. "
            "Get the 3 of hearts home.",
            columns="9C | KD 3H | 8D | JS 2H | 6S | TH | 2C | QH",
            home="AH",
            goal=sent_home("3H"),
            solution="t4-f t2-f",
            mistakes=[
                ("3H", "cell", "The 3 goes home only after the 2 of hearts. Send that one first."),
                ("2C", "cell", "The 2 of clubs is waiting for its own ace. Look for a heart."),
            ],
            nudge="Look for the next heart after the one that is home.",
            praise="Ace, 2, 3: always one suit, and always in order.",
        ),
        task(
            "A card can move only when no other lies on it. Get the 2 of spades home. "
            "Two other cards have to go there first.",
            columns="9C | KD AS | 8D | JS 2S 4H | 6S | TH | 7C | QH",
            home="3H",
            goal=sent_home("2S"),
            solution="t2-f t4-f t4-f",
            mistakes=[("4H", "cell", "The 3 of hearts is home, so the 4 can go there too.")],
            nudge="The 2 is waiting for the ace of spades, and the 4 of hearts is in its way.",
            praise="Each card that leaves uncovers another. That is how a game opens up.",
        ),
    ],
}

CELLS: LessonContent = {
    "slug": "cells",
    "title": "Use the free cells",
    "summary": "Four places to park a card that is in the way.",
    "cards": ["KS", "AD"],
    "shows_limit": False,
    "tasks": [
        task(
            "The king is in the ace's way. A free cell holds any one card until you want it. "
            "Park the king in one of the four marked cells, then send the ace home.",
            columns="AD KS | 9H | 6C | JC | 4D | 8D | QS | 2H",
            goal=sent_home("AD"),
            aims="AD c1 c2 c3 c4",
            solution="t1-c1 t1-f",
            nudge="Only the king lies on the ace, and once it has gone the ace can go home.",
            praise="The cells are what give FreeCell its name.",
        ),
        task(
            "Each cell holds only one card. Dig out the ace of clubs, and send it home.",
            columns="9H | 6C | AC 9D KH | JC | 4D | 8D | QS | 2H",
            goal=sent_home("AC"),
            solution="t3-c1 t3-c2 t3-f",
            nudge="Work on the ace's own column: cells are too few to spend on other cards.",
            praise="That took two of your four cells, so you will want them back.",
        ),
        task(
            "A card can leave its cell whenever it has somewhere to go. Empty both cells.",
            columns="9H | 6C | KH | JC | 5D | 8D | QS | 7H",
            cells="3C 2C",
            home="AC",
            goal=EMPTY_CELLS,
            aims="3C 2C",
            solution="c2-f c1-f",
            nudge="The ace of clubs is home, so the 2 and then the 3 can follow it.",
            praise="Keep cells empty when you can. With all four full, it is easy to get stuck.",
        ),
    ],
}

BUILDING: LessonContent = {
    "slug": "building",
    "title": "Build on the columns",
    "summary": "One rank lower, and the other colour.",
    "cards": ["9S", "8H"],
    "shows_limit": False,
    "tasks": [
        task(
            "In a column, a card may go on one that is a rank higher and of the other colour. "
            "Drag the 8 of hearts to a card that will take it.",
            columns="KC 8H | 4S | 9D | 7C | JH | 9S | 2D | KH",
            goal=placed("8H", on="9S"),
            aims="8H",
            solution="t1-t6",
            mistakes=[("8H", "cell", "That would use up a cell. A black 9 takes it for nothing.")],
            nudge="The 8 of hearts is red, so it needs a black 9.",
            praise="A red 8 on a black 9. Building costs no cell.",
        ),
        task(
            "The cells are full, so build your way to the ace of spades and send it home. "
            "Above the 10 come the jack, the queen and the king.",
            columns="AS 6D TC | 7H | JH | 3C | 7S | JC | 3D | 9C",
            cells="KC KD KH KS",
            goal=sent_home("AS"),
            solution="t1-t3 t1-t5 t1-f",
            nudge="The black 10 needs a red jack, and the red 6 needs a black 7.",
            praise="Two cards out of the way, and not a cell needed.",
        ),
        task(
            "Cards can come out of the cells on to the columns too. Empty both cells.",
            columns="KC | 4C | 9D | QS 7D | JH | 6D | 2D | KH",
            cells="5H 6C",
            goal=EMPTY_CELLS,
            aims="5H 6C",
            solution="c2-t4 c1-t4",
            nudge="The red 5 needs a black 6, so find a place for the 6 of clubs first.",
            praise="7, 6, 5 in alternating colours: you have built a run.",
        ),
    ],
}

RUNS: LessonContent = {
    "slug": "runs",
    "title": "Move a run",
    "summary": "Several cards at once, if there is room.",
    "cards": ["9H", "8S", "7D"],
    "shows_limit": True,
    "tasks": [
        task(
            "Cards that are built on each other make a run, and can move together. Take this run "
            "by its 9 and put it on the black 10. Then send the ace home.",
            columns="AC 9H 8S 7D | KD | 4C | QH TS | 2H | KS | 5S | QD",
            goal=sent_home("AC"),
            aims="9H 8S 7D",
            solution="t1-t4x3 t1-f",
            mistakes=[("7D", "cell", "No need to take it apart. Pick the run up by its 9.")],
            nudge="Move the 9 of hearts with the cards on it, and the ace is free to go home.",
            praise="Three cards in one move.",
        ),
        task(
            "A run can be one card longer than you have empty cells. One cell is empty, so only "
            "two cards can move. Make room, then put the 9's run on the 10.",
            columns="KS 9D 8C 7H | QD | 2C | TC | 3S | JS 6H | QH | 2S",
            cells="KC KD 5S",
            goal=placed("9D", on="TC"),
            solution="c3-t6 t1-t4x3",
            mistakes=[("7H", "cell", "That fills the last cell, and then only one card can move.")],
            nudge="Three cards need two empty cells, and the black 5 fits on a red 6.",
            praise="Two empty cells move three cards. “Can move” always shows your limit.",
        ),
    ],
}
