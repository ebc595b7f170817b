"""What entering, leaving or returning does, in sentences for both a question and a report."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Entry, Match, Mode, Player
from league.queries.advancing import Prospect
from league.queries.matches import match_in_words
from league.services.typed_names import TypedPlayers
from league.services.vacancies import Obstacle
from league.services.withdrawals import Departure, Return
from league.web.shared.problems import some_names

MOST_FIXTURES_NAMED = 3


def departure_effects(done: Departure) -> list[str]:
    names = {"entry": done.entry}
    effects = counted(
        done.entry,
        [_forfeit(done.entry, match) for match in done.forfeited],
        _("%(entry)s forfeits %(count)s fixtures."),
    )
    effects += counted(
        done.entry,
        [_("%(match)s no longer counts.") % {"match": match_in_words(x)} for x in done.voided],
        _("%(count)s fixtures of %(entry)s no longer count."),
    )
    effects += [
        _("%(match)s: %(other)s, who was sitting out, takes the seat.")
        % {"other": other, "match": match}
        for match, other in done.replaced
    ]
    disputed = _("%(match)s is not forfeited, since its reports differ. Settle it at the desk.")
    effects += [disputed % {"match": match_in_words(match)} for match in done.disputed]
    effects += [_interrupted(match) for match in done.interrupted]
    if done.forfeits_to_come:
        message = ngettext(
            "%(entry)s forfeits each match that is still to come.",
            "%(entry)s forfeit each match that is still to come.",
            done.entry.people_named,
        )
        effects.append(message % names)
    if done.is_news and done.entry.status == Entry.Status.DISQUALIFIED:
        message = ngettext(
            "%(entry)s is ranked last.", "%(entry)s are ranked last.", done.entry.people_named
        )
        effects.append(message % names)
    if done.ends_tournament:
        effects.append(_("That ends the tournament."))
    if done.sets_off_draw:
        effects.append(
            _(
                "That ends the round, and the next one is drawn at once. "
                "To undo the forfeit, first take that round back."
            )
        )
    return effects


def departure_report(done: Departure) -> str:
    if not done.is_news:
        heading = ngettext(
            "%(entry)s had already left, so nothing has changed.",
            "%(entry)s had already left, so nothing has changed.",
            done.entry.people_named,
        )
    elif done.entry.status == Entry.Status.DISQUALIFIED:
        heading = ngettext(
            "%(entry)s is disqualified.", "%(entry)s are disqualified.", done.entry.people_named
        )
    else:
        heading = ngettext(
            "%(entry)s has withdrawn.", "%(entry)s have withdrawn.", done.entry.people_named
        )
    return " ".join([heading % {"entry": done.entry}, *departure_effects(done)])


def _return_effects(done: Return) -> list[str]:
    effects = counted(
        done.entry,
        [_reopened(match) for match in done.reopened],
        _("%(count)s fixtures of %(entry)s are open again."),
    )
    effects += counted(
        done.entry,
        [_("%(match)s counts again.") % {"match": match_in_words(x)} for x in done.unvoided],
        _("%(count)s fixtures of %(entry)s count again."),
    )
    effects += [why_it_stands(match, obstacle) for match, obstacle in done.standing]
    if done.reopens_tournament:
        effects.append(_("The tournament goes on."))
    return effects


def return_report(done: Return) -> str:
    if not done.is_news:
        message = ngettext(
            "%(entry)s had not left, so nothing has changed.",
            "%(entry)s had not left, so nothing has changed.",
            done.entry.people_named,
        )
        return message % {"entry": done.entry}
    return " ".join([_return_heading(done), *_return_effects(done)])


def substitution_report(done: Return, *, coming: Player, leaving: Player) -> str:
    if done.prospect is Prospect.NOTHING:
        heading = _("%(coming)s replaces %(leaving)s, but the entry has nothing left to play.")
    else:
        heading = _("%(coming)s takes the seat of %(leaving)s.")
    said = [heading % {"coming": coming, "leaving": leaving}]
    if done.is_news and done.prospect is Prospect.NEXT_DRAW:
        said.append(_("The entry is back from the next draw."))
    return " ".join([*said, *_return_effects(done)])


def _return_heading(done: Return) -> str:
    return {
        Prospect.MATCH: ngettext(
            "%(entry)s is back.", "%(entry)s are back.", done.entry.people_named
        ),
        Prospect.NEXT_DRAW: ngettext(
            "%(entry)s is back from the next draw.",
            "%(entry)s are back from the next draw.",
            done.entry.people_named,
        ),
        Prospect.CUT: ngettext(
            "%(entry)s is back, and the standings decide who goes on.",
            "%(entry)s are back, and the standings decide who goes on.",
            done.entry.people_named,
        ),
        Prospect.NOTHING: ngettext(
            "%(entry)s is back on the list, but has nothing left to play.",
            "%(entry)s are back on the list, but have nothing left to play.",
            done.entry.people_named,
        ),
    }[done.prospect] % {"entry": done.entry}


def why_it_stands(match: Match, obstacle: Obstacle | None) -> str:
    return {
        None: _("%(match)s stays as it is, since they were away for it."),
        Obstacle.TABLE_PLAYED_ON: _("%(match)s stays as it is, since that table has played on."),
        Obstacle.RESEATED: _("%(match)s stays as it is, since its line-up has changed."),
        Obstacle.BRACKET_PLAYED_ON: _(
            "%(match)s stays forfeited, since a match that follows from it has begun. "
            "A correction of the forfeit would void that one."
        ),
        Obstacle.NEXT_ROUND_DRAWN: _(
            "%(match)s stays as it is, since the next round was drawn from its result."
        ),
        Obstacle.STAGE_OVER: _("%(match)s stays as it is, since its stage is over."),
    }[obstacle] % {"match": match_in_words(match)}


def counted(entry: Entry, sentences: list[str], in_one: str) -> list[str]:
    """A team has a whole season of fixtures, which is too many to name one by one."""
    if entry.club_team_id and len(sentences) > MOST_FIXTURES_NAMED:
        return [in_one % {"entry": entry, "count": len(sentences)}]
    return sentences


def _forfeit(entry: Entry, match: Match) -> str:
    side = match.side_of(entry)
    assert match.round is not None
    others = ", ".join(name for each in match.sides.all() if each != side and (name := str(each)))
    words = {"entry": entry, "round": match.round.number, "others": others}
    if len(side.entry_ids) > 1:
        message = _(
            "Nobody can step in, so %(entry)s and their partner forfeit round %(round)s "
            "against %(others)s."
        )
    else:
        message = ngettext(
            "%(entry)s forfeits round %(round)s against %(others)s.",
            "%(entry)s forfeit round %(round)s against %(others)s.",
            entry.people_named,
        )
    return message % words


def _interrupted(match: Match) -> str:
    if match.status == Match.Status.PLAYING:
        message = _("A bot fills their seat at table %(table)s, so that the others can play on.")
    elif match.status == Match.Status.READY:
        message = _("The play so far at table %(table)s is lost, and the others start again.")
    else:
        message = _(
            "The game at table %(table)s stops for good. "
            "If they are brought back, it is played from the "
            "start, with new deals."
        )
    return message % {"table": match.table}


def _reopened(match: Match) -> str:
    words = {"match": match_in_words(match), "table": match.table}
    if match.mode == Mode.ONLINE and match.status == Match.Status.PLAYING:
        return _("%(match)s goes on, and any moves that the bot made for them stand.") % words
    if match.mode == Mode.ONLINE and match.status == Match.Status.READY:
        return _("%(match)s is played from the start, once everyone has checked in.") % words
    if match.status in (Match.Status.PLAYING, Match.Status.REPORTED):
        return _("%(match)s goes on at table %(table)s, with what was written down.") % words
    if match.status == Match.Status.READY:
        return _("%(match)s is to be played at table %(table)s.") % words
    return _("%(match)s is now forfeited by the others who have left.") % words


def joined_the_club(named: TypedPlayers) -> list[str]:
    """So that a slip in a member's name is noticed."""
    message = _("New on the club's list: %(names)s.")
    return [message % {"names": some_names(named.new)}] if named.new else []
