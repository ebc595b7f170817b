"""What follows from each event, in order.

Handlers run inside the transaction that caused the event, and may cause further events. Tasks and
announcements wait until it commits, so a rehearsal, which is rolled back, leaves no trace.
The feed comes first, so that it has a cause before its effects.
Standings and season tables are not here, since they are worked out when they are read.
"""

from league.services import (
    announcements,
    audit,
    auto_draw,
    drafts,
    feed,
    match_opening,
    ratings,
    routing,
)
from league.services.events import (
    CardGamesWritten,
    EntriesArrived,
    EntriesChanged,
    EntryRemoved,
    EveningsImported,
    FixtureMoved,
    ForfeitUndone,
    HistoryChanged,
    LineupCorrected,
    MatchChanged,
    MatchForfeited,
    PlaysImported,
    ResultConfirmed,
    ResultCorrected,
    ResultsImported,
    RoundPublished,
    RoundsTakenBack,
    SeatsHandedOver,
    SheetSaved,
    TournamentChanged,
    TournamentFinished,
    TournamentReopened,
    after,
)
from league.services.fixtures import best_of, card_games
from league.services.latecomers import seat_latecomers
from league.services.leagues.late_teams import fit_in_late_teams
from league.services.online import reactions as online
from league.services.online.appointments import date_rounds_at_tables
from league.services.online.leavers import seat_again, seat_substitutes
from league.services.signups import cancelling, waiting_list
from league.services.status import count_rounds_again, update_status

CONSEQUENCES = (
    after(
        ResultConfirmed,
        ResultCorrected,
        ResultsImported,
        do=[
            feed.note_results,
            online.start_or_stop_play,
            ratings.update_ratings,
            card_games.write_games,
            routing.move_on_in_bracket,
            routing.replace_qualifiers,
            best_of.keep_in_step,
            drafts.outdate_drafts_drawn_from_results,
            audit.audit_sheet,
            announcements.announce_matches,
        ],
    ),
    after(PlaysImported, do=[feed.note_plays, ratings.rate_plays]),
    after(EveningsImported, do=[feed.note_evenings, ratings.update_ratings, audit.audit_evenings]),
    after(
        LineupCorrected,
        do=[
            feed.note_results,
            ratings.update_ratings,
            card_games.write_games,
            routing.move_on_in_bracket,
            routing.replace_qualifiers,
            best_of.keep_in_step,
            drafts.outdate_drafts_drawn_from_results,
            announcements.announce_matches,
        ],
    ),
    after(
        SheetSaved,
        do=[
            online.start_or_stop_play,
            best_of.keep_in_step,
            audit.audit_sheet,
            announcements.announce_matches,
        ],
    ),
    after(MatchChanged, do=[feed.note_results]),
    after(
        MatchChanged,
        FixtureMoved,
        do=[
            online.start_or_stop_play,
            ratings.update_ratings,
            card_games.write_games,
            best_of.keep_in_step,
            announcements.announce_matches,
        ],
    ),
    after(CardGamesWritten, do=[ratings.update_ratings]),
    after(MatchForfeited, do=[routing.move_on_after_forfeit]),
    after(ForfeitUndone, do=[seat_again, routing.move_on_after_forfeit]),
    after(
        RoundPublished,
        do=[
            feed.note_rounds_published,
            match_opening.settle_matches_of_leavers,
            match_opening.lapse_byes_of_leavers,
            best_of.call_first_games,
            date_rounds_at_tables,
            audit.audit_round,
        ],
    ),
    after(RoundsTakenBack, do=[feed.note_rounds_taken_back]),
    after(SeatsHandedOver, do=[seat_substitutes]),
    after(EntriesChanged, do=[drafts.outdate_drafts]),
    after(EntriesArrived, do=[fit_in_late_teams, count_rounds_again, seat_latecomers]),
    after(EntryRemoved, do=[cancelling.cancel_with_entry]),
    after(HistoryChanged, do=[ratings.outdate_ratings]),
    after(
        TournamentChanged,
        do=[
            update_status,
            waiting_list.move_up,
            online.call_matches_and_pass_on_settings,
            auto_draw.queue_draw_if_due,
            announcements.announce_tournament,
        ],
    ),
    after(TournamentFinished, do=[feed.note_finish]),
    after(TournamentReopened, do=[feed.note_reopening]),
)
