from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence

from game.engine.deals import deal_board
from game.engine.state import GameState
from game.engine.variants import MEDIUM, RULE_SETS
from game.reviews.pictures.encoding import GIF_SIZE, MOST_FRAMES, STILL_SIZE, gif_of, png_of
from game.reviews.pictures.painter import FELT, Painter
from game.reviews.pictures.scenes import Scene, scenes_of
from tests.engine.samples import WINNING_LOG

DEALT = GameState.begin(deal_board(1, MEDIUM), MEDIUM)


def scenes(log):
    return list(scenes_of(DEALT, ((action, None) for action in log)))


def gif(log):
    return Image.open(BytesIO(gif_of(scenes(log), MEDIUM, "Medium")))


def test_each_card_sent_home_is_a_scene():
    won = scenes(WINNING_LOG)
    assert [scene.moves for scene in won] == list(range(105))
    assert (won[-1].seq, won[-1].board.is_won) == (len(WINNING_LOG), True)


def test_scenes_follow_an_undo_and_a_redo_and_stop_at_an_illegal_move():
    deal, moved, undone, redone = scenes(["t1-c1", "undo", "redo", "t2-c1", "t3-c2"])
    assert deal.board == undone.board != moved.board == redone.board


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_deal_fits_inside_the_felt(rules):
    board = deal_board(1, rules)
    for size in (STILL_SIZE, GIF_SIZE):
        picture = Painter(size, rules, max(map(len, board.columns)), "").paint(Scene(board))
        table = picture.crop((0, 0, size.width, size.height * 12 // 13))
        felt = Image.new("RGB", table.size, ImageColor.getrgb(FELT))
        left, top, right, bottom = ImageChops.difference(table, felt).getbbox()
        assert min(left, top, table.width - right, table.height - bottom) > 0
        assert right - left > size.width / 2


def test_a_still_tells_two_cards_apart():
    first, second, *others = DEALT.board.columns
    swapped = DEALT.board._replace(
        columns=((second[0], *first[1:]), (first[0], *second[1:]), *others)
    )
    stills = {png_of(Scene(board), MEDIUM, "") for board in (DEALT.board, DEALT.board, swapped)}
    assert len(stills) == 2


def test_a_gif_has_a_frame_for_each_move_and_loops():
    made = gif(["hint", *WINNING_LOG])
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(made)]
    assert (made.size, made.info["loop"], len(durations)) == (GIF_SIZE, 0, 105)
    assert durations[-1] == max(durations)


def test_a_long_games_gif_is_bounded_and_still_ends_on_the_win():
    made, short = gif([*["t1-c1", "undo"] * 200, *WINNING_LOG]), gif(WINNING_LOG)
    assert MOST_FRAMES / 2 < made.n_frames <= MOST_FRAMES
    columns = []
    for each in (made, short):
        each.seek(each.n_frames - 1)
        columns.append(each.convert("L").crop((0, 100, GIF_SIZE.width, 400)).getextrema())
    assert columns[0] == columns[1] < (100, 100)


def test_a_game_without_a_move_is_one_frame():
    assert gif(["resign"]).n_frames == 1
