import pytest

from league.web.shared.figure_fields import FigureListField


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("40-20", [40, 20]),
        ("40 – 20", [40, 20]),
        ("5 -1", [5, -1]),
        ("1½-0,5", [1.5, 0.5]),
        ("3, 2; 1", [3, 2, 1]),
    ],
)
def test_a_list_of_figures_may_be_written_like_a_score(typed, figures):
    assert FigureListField().clean(typed) == figures
