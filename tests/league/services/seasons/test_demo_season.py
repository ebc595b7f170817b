from league.queries.seasons.table import season_table
from league.queries.sessions.planning import tonights_session
from league.services.demo.roster import add_roster
from league.services.demo.season import GUEST, NIGHTS_PLAYED, add_season


def test_the_demo_has_a_played_season_and_a_session_to_start_tonight(club):
    add_roster(club)
    add_season(club, after_each_night=lambda: None)

    table = season_table(club.seasons.get())
    cells = [cell for line in table.lines for cell in line.row.account.cells if cell]
    assert len(table.sessions) == NIGHTS_PLAYED
    assert any(cell.dropped for cell in cells)
    assert any(cell.presence == "excused" for cell in cells)
    assert GUEST not in [line.name for line in table.lines]
    assert tonights_session(club).attendances.filter(status="coming").exists()
