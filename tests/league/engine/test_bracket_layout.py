import re
from itertools import combinations, pairwise

import pytest

from league.engine.bracket_layout import PAGE_HEIGHT, PAGE_WIDTH, layout, print_layout
from league.engine.formats.base import DrawInput, Entrant, Link, TableRules
from league.engine.formats.double_elimination import DoubleElimination
from league.engine.formats.single_elimination import SingleElimination

SIZES = [*range(2, 20), 31, 33, 48, 65, 100, 256]
KINDS = {
    "single": (SingleElimination, {"third_place": True}),
    "double": (DoubleElimination, {}),
    "one of three": (SingleElimination, {"table_size": 3, "advance_per_table": 1}),
    "two of four": (SingleElimination, {"table_size": 4}),
    "three of five": (SingleElimination, {"table_size": 5, "advance_per_table": 3}),
    "four of eight": (SingleElimination, {"table_size": 8}),
}


def bracket(kind, entries):
    format_type, values = KINDS[kind]
    field = DrawInput(
        tuple(Entrant(n, n) for n in range(1, entries + 1)), TableRules(range(2, 9)), ""
    )
    return format_type().build(format_type.settings_type.parse(values), field)


def corners(path):
    """The points that a path goes through. A curve stays between its two ends."""
    points = []
    for command, figures in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        *before, last = map(int, figures.split())
        x, y = points[-1] if points else (0, 0)
        straight = {"H": (last, y), "h": (x + last, y), "V": (x, last)}
        points.append(straight.get(command) or (before[-1], last))
    return points


def touches(box, one, other):
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    across = left < box.x + box.width and box.x < right
    return across and top <= box.y + box.height and box.y <= bottom


def check_panel(matches, panel):
    boxes = {box.index: box for box in panel.boxes}
    lefts = {column.round: column.x for column in panel.columns}
    for box in panel.boxes:
        assert box.x == lefts[matches[box.index].round]
        assert 0 < box.x < box.x + box.width < panel.width
        assert 0 < box.y < box.side_tops[-1] < box.y + box.height < panel.height
    for one, other in combinations(panel.boxes, 2):
        assert not touches(one, (other.x, other.y), (other.x + other.width, other.y + other.height))
    assert {(line.target, line.side, line.source, line.place) for line in panel.connectors} == {
        (index, side, link.match, link.place)
        for index in boxes
        for side, link in enumerate(matches[index].sides)
        if isinstance(link, Link) and link.match in boxes
    }
    for line in panel.connectors:
        points, source, target = corners(line.path), boxes[line.source], boxes[line.target]
        rows = [*target.side_tops, target.y + target.height]
        assert points[0][0] == source.x + source.width
        assert source.y < points[0][1] < source.y + source.height
        assert points[-1][0] == target.x
        assert rows[line.side] < points[-1][1] < rows[line.side + 1]
        between = [box for box in panel.boxes if source.x < box.x < target.x]
        assert not any(touches(box, *leg) for leg in pairwise(points) for box in between)


@pytest.mark.parametrize("arrange", [layout, print_layout])
@pytest.mark.parametrize("kind", KINDS)
def test_every_match_has_one_box_every_link_a_line_and_nothing_overlaps(kind, arrange):
    for entries in SIZES:
        matches = bracket(kind, entries)

        panels = arrange(matches).panels

        assert sorted(box.index for each in panels for box in each.boxes) == [*range(len(matches))]
        for panel in panels:
            check_panel(matches, panel)


@pytest.mark.parametrize("kind", KINDS)
def test_every_printed_part_fits_its_page(kind):
    for entries in SIZES:
        for panel in print_layout(bracket(kind, entries)).panels:
            assert panel.width <= PAGE_WIDTH
            assert panel.height <= PAGE_HEIGHT


def titles(picture):
    return {panel.title: [column.title for column in panel.columns] for panel in picture.panels}


def test_a_knockouts_columns_are_named_back_from_the_final():
    assert titles(layout(bracket("single", 11))) == {
        "Bracket": ["Round of 16", "Quarter-finals", "Semi-finals", "Final"],
        "Third place": ["Match for third place"],
    }


def test_a_double_knockout_has_three_panels():
    assert titles(layout(bracket("double", 4))) == {
        "Winners' bracket": ["Winners' semi-finals", "Winners' final"],
        "Losers' bracket": ["Losers' round 1", "Losers' final"],
        "Finals": ["Grand final", "Decider, if needed"],
    }


def test_a_match_stands_midway_between_its_feeders():
    upper, lower, final = layout(bracket("single", 4)).panels[0].boxes

    assert final.y - upper.y == lower.y - final.y > 0


def test_lines_cross_only_where_a_table_feeds_several():
    assert layout(bracket("two of four", 16)).panels[0].lines_cross
    assert not layout(bracket("one of three", 27)).panels[0].lines_cross


def test_up_to_16_entries_print_on_one_page():
    for entries in range(2, 17):
        assert print_layout(bracket("single", entries)) == layout(bracket("single", entries))


def test_256_entries_print_as_sixteen_branches_that_continue_on_one_page():
    *branches, last, _third_place = print_layout(bracket("single", 256)).panels

    assert [len(part.boxes) for part in branches] == [15] * 16
    assert [[b.continues_in for b in part.boxes if b.continues_in] for part in branches] == [
        [(17,)]
    ] * 16
    assert last.title == "Bracket, part 17 of 17"
    assert [column.title for column in last.columns][-2:] == ["Semi-finals", "Final"]


@pytest.mark.parametrize("entries", [17, 32, 40, 64, 300])
def test_a_final_is_never_printed_alone(entries):
    *_branches, last, _third_place = print_layout(bracket("single", entries)).panels

    assert [column.title for column in last.columns][-2:] == ["Semi-finals", "Final"]


@pytest.mark.parametrize(("entries", "width"), [(4, 400), (16, 261), (64, 180)])
def test_boxes_grow_for_long_names_as_far_as_there_is_room(entries, width):
    assert {box.width for box in layout(bracket("single", entries), 400).panels[0].boxes} == {width}


def test_a_page_too_small_for_a_box_gets_one_box():
    assert [len(part.boxes) for part in print_layout(bracket("single", 4), 1, 1).panels] == [1] * 4


def test_no_matches_give_no_panels():
    assert layout([]).panels == print_layout([]).panels == ()
