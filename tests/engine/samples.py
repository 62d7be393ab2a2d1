"""Deal 1 and a way to win it."""

DEAL_1 = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""

# As a person writes it, without the moves that Microsoft's auto-play makes.
STANDARD_SOLUTION = """\
6a 6b 7b 7c 7d 32 a3 7a 72 67
56 c7 87 8c 85 8h 8h 86 b8 c8
18 1b 1c 1h ch 36 1c 31 31 b2
53 5b 23 58 68 6h 4h 65 6h a6
46 17 16 21 2a 27 a4 2a 2h 5h
1h 31 3h b5 45 3b 3h 53 5h a5
2a 35 23 1h 43 42
"""

_STEPS = """
t6-c1, t6-c2 t6-f c2-f t6-f, t7-c2, t7-c3, t7-c4 t7-f t3-f, t3-t2, c1-t3, t7-c1, t7-t2, t6-t7,
t5-t6, c3-t7, t8-t7, t8-c3, t8-t5, t8-f, t8-f, t8-t6, c2-t8, c3-t8, t1-t8, t1-c2, t1-c3, t1-f
t1-f, c3-f, t3-t6x2, t1-c3, t3-t1, t3-t1, c2-t2, t5-t3x2 t5-f, t5-c2 t5-f, t2-t3, t5-t8,
t6-t8x2, t6-f, t4-f, t6-t5, t6-f, c1-t6, t4-t6, t1-t7, t1-t6x2, t2-t1x2, t2-c1, t2-t7, c1-t4,
t2-c1, t2-f, t5-f, t1-f, t3-t1x2, t3-f, c2-t5, t4-t5x2, t3-c2, t3-f, t5-t3, t5-f, c1-t5, t2-c1,
t3-t5, t2-t3 t2-f t8-f c4-f t8-f t8-f, t1-f, t4-t3, t4-t2 t4-f t8-f t1-f t8-f t1-f t7-f c2-f
t8-f t5-f t7-f t5-f t6-f t5-f t7-f t4-f t6-f t2-f t7-f t3-f t6-f c1-f t7-f c3-f t3-f t6-f
"""
WINNING_LOG = [" ".join(step.split()) for step in _STEPS.split(",")]
WINNING_MOVES = " ".join(WINNING_LOG).split()

# Deal 11982 after t6-t1, as it looks on screen.
ROWS_WITH_A_GAP = """\
AH AS 4H AC 2D 6S TS JS
3D 3H QS QC 8S 7H AD KS
KD 6H 5S 4D 9H JH 9S 3C
JC 5D 5C 8C 9D TD KH 7C
6C 2C TH QH 6D TC 4S 7S
JD 7D 8H 9C 2H    4C 5H
KC 8D 2S 3S
QD
"""
# With its gap closed, nothing shows that these lines are not columns.
TWO_WAYS = ROWS_WITH_A_GAP.replace("    ", " ")
