"""The lessons that teach how to win."""

from game.learning.lessons.shapes import EMPTY_COLUMN, WON, LessonContent, placed, sent_home, task

COLUMNS: LessonContent = {
    "slug": "columns",
    "title": "Empty a column",
    "summary": "It takes any card, and doubles your runs.",
    "cards": ["9S", "8H", "7C", "6D"],
    "shows_limit": True,
    "tasks": [
        task(
            "An empty column is the best space in the game. Find the column whose cards both "
            "have somewhere to go, and empty it.",
            columns="QC 8H | 2D 5H | TD 4C | 7C JS | 3S QS | 9C 2H | 7S 8D | 6S 2S",
            cells="KC KD KH KS",
            goal=EMPTY_COLUMN,
            solution="t3-t2 t3-t4",
            nudge="The black 4 fits on a red 5, and the red 10 under it fits on a black jack.",
            praise="Short columns are the easiest to empty.",
        ),
        task(
            "Any card may go to an empty column, even a king. Use it to get the ace home.",
            columns="9C 8D | AH KS | | 4C | TD | 6H | 2S | 4S",
            cells="KC KD KH JD",
            goal=sent_home("AH"),
            aims="AH t3",
            solution="t2-t3 t2-f",
            nudge="It is the king that lies on the ace, so keep the space for that.",
            praise="Unlike a cell, that column can now hold a whole run on the king.",
        ),
        task(
            "Each empty column doubles the run that you can move. Only two cards can move now. "
            "Empty a column, then put all four on the red 10.",
            columns="QS 9S 8H 7C 6D | 3C TH | AD | 4S QD | 5H 2C | JC 3S | 4D 2S | JS QH",
            cells="KC KD KH",
            goal=placed("9S", on="TH"),
            solution="t3-f t1-t2x4",
            mistakes=[("AD", "cell", "That would cost your last cell. The ace can go home.")],
            nudge="Sending the ace home empties its column, and then the 9 can take its run along.",
            praise="One empty cell moves two cards, and an empty column makes that four.",
        ),
    ],
}

LOW_CARDS: LessonContent = {
    "slug": "low-cards",
    "title": "Free the low cards",
    "summary": "Nothing goes home before the aces and twos.",
    "cards": ["2D", "AC", "AS"],
    "shows_limit": True,
    "tasks": [
        task(
            "Start every game by finding the aces. Three are buried here. "
            "Send home the one that costs the least to reach.",
            columns="AS KD 9C 4H | QH AH 7C | AC QS JS TS | 5C 8D | 2H KC | 6S | 3D | JC",
            goal=sent_home("AS AH AC"),
            solution="t2-t4 t2-f",
            mistakes=[("7C", "cell", "Right card! But the red 8 takes it, which saves a cell.")],
            nudge="Count the cards on each ace. The ace of hearts has only one.",
            praise="One ace home, and every cell still empty.",
        ),
        task(
            "Be careful what you build on: a card that you cover has to be dug out again. "
            "Get the ace and the 2 of diamonds home.",
            columns="AD 6H | 2D 7S | KH 7C | JS | 4S | 9D | JC | 3S",
            cells="KC KD KS",
            goal=sent_home("2D"),
            aims="AD 2D",
            solution="t1-t3 t1-f t2-c4 t2-f",
            mistakes=[
                ("6H", "7S", "That buries the 2 deeper. The other black 7 covers only a king."),
                ("6H", "cell", "The 7 of spades will need that cell. The 6 can go on a black 7."),
            ],
            nudge="Move only the red 6 and the 7 of spades, and send the diamonds home.",
            praise="Build on the high cards, and keep the low ones within reach.",
        ),
    ],
}

PLANNING: LessonContent = {
    "slug": "planning",
    "title": "Plan ahead",
    "summary": "Look before you move, and win your first game.",
    "cards": ["JH", "QS", "KD"],
    "shows_limit": True,
    "tasks": [
        task(
            "A card that goes home cannot come back, so ask first whether another needs it. "
            "Get the ace of spades home.",
            columns="AS 3C | 9S 4H | QD | 7C | TC | JS 7S | QH | 9C",
            cells="KC KD KH KS",
            home="3H",
            goal=sent_home("AS"),
            solution="t1-t2 t1-f",
            mistakes=[("4H", "home", "Not yet! The black 3 would have nowhere left to go.")],
            nudge="The black 3 lies on the ace, and needs a red 4.",
            praise="The 4 was worth more on the table than at home.",
        ),
        task(
            "Two cards lie on the ace, and only one cell is empty. "
            "Work out where each will go before you start. Then get the ace home.",
            columns="AC QD 5S | 9H 7C | TD | 3H | JD | 9D | 3D | TH",
            cells="KD KH 6D",
            goal=sent_home("AC"),
            solution="c3-t2 t1-t2 t1-c3 t1-f",
            nudge="The 6 can leave its cell for the black 7, which makes room for the 5 and queen.",
            praise="A move somewhere else made the room that you needed.",
        ),
        task(
            "Now finish a game. From here on, a card that no other needs goes home by itself. "
            "Uncover the 9s, and the rest will follow.",
            columns="QS 9C 9H KS TD | 9S 9D JS | QH | JC | QD TS | QC JD | JH TH | TC",
            cells="KC KD KH",
            home="8C 8D 8H 8S",
            goal=WON,
            aims="9C 9D 9H 9S",
            solution="t2-t3 t1-t4 t1-t2",
            autoplay=True,
            nudge="Three cards lie on the 9s: a jack, a 10 and a king. Move those.",
            praise="You won! That is all of FreeCell, and you are ready for a whole deal.",
        ),
    ],
}
