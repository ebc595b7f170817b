import pytest

from gameplugins.contract import InvalidInput
from league.engine.settings import StageSettings


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("tiebreaks", ["wins", "lot", "wins"], "“Wins” is in the list twice"),
        ("tiebreaks", ["height"], "Choose"),
        ("placing_points", [0, 1], "lower place"),
        ("placing_points", [1] * 9, "at most 8 places"),
        ("score_cap", 0, "more than 0"),
        ("forfeit_score", [1, 2, 3], "at most 2"),
        ("advance", 0, "1 or more"),
    ],
)
def test_a_setting_that_cannot_be_right_is_refused_by_name(field, value, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        StageSettings.parse({field: value})

    assert refusal.value.problems[0].path[0] == field


def test_no_placing_points_means_the_default():
    assert StageSettings.parse({"placing_points": []}) == StageSettings()


def test_settings_survive_being_stored():
    settings = StageSettings.parse({"placing_points": [1, 0.1], "forfeit_score": [0, 100.5]})

    assert StageSettings.parse(settings.as_json()) == settings


def test_every_setting_has_a_label_and_help():
    assert all(field.title and field.description for field in StageSettings.model_fields.values())
