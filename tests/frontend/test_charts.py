from hypothesis import given
from hypothesis import strategies as st

from frontend.charts import RATING_STEPS, TIME_STEPS_MS, line_chart


def chart_of(values, steps):
    points = [{"at": "2027-03-09T12:00:00+00:00", "value": value} for value in values]
    return line_chart(points, steps, str)


def test_the_grid_falls_on_round_values_around_the_data():
    chart = chart_of([1560, 1532, 1618], RATING_STEPS)
    assert [line.label for line in chart.grid] == ["1525", "1550", "1575", "1600", "1625"]
    assert [dot.y for dot in chart.dots] == [65, 93, 7]
    assert (chart.lowest.label, chart.highest.label) == ("1532", "1618")


@given(st.lists(st.integers(0, 24 * 3600 * 1000), min_size=1))
def test_any_times_fit_a_grid_of_a_few_lines(times):
    chart = chart_of(times, TIME_STEPS_MS)
    assert 2 <= len(chart.grid) <= 6
    assert all(0 < dot.x < 100 and 0 <= dot.y <= 100 for dot in chart.dots)
