"""A club's own rule books, each saved from one of its tournaments."""

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.models import ClubRuleBook, Role, Tournament
from league.queries.access import Actor
from league.services.audit import audit
from league.services.input_checks import assign
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.rulebooks.offering import checked, rules_of

MOST_RULE_BOOKS = 50


@transaction.atomic
def save_rule_book(source: Tournament, name: str, *, by: Actor) -> ClubRuleBook:
    require_role(by, source.club_id, Role.ORGANISER)
    lock_club(source.club_id)
    if source.club.rule_books.count() >= MOST_RULE_BOOKS:
        message = _("A club can keep %(most)s rule books. Replace or delete one.")
        raise Conflict("too_many_rule_books", message % {"most": MOST_RULE_BOOKS})
    book = ClubRuleBook(club=source.club)
    _write(book, name, source)
    audit(by, "rulebook.saved", book, tournament=source.pk)
    return book


@transaction.atomic
def update_rule_book(
    book: ClubRuleBook, *, name: str | None = None, source: Tournament | None = None, by: Actor
) -> None:
    """Renames it, or gives it the set-up of `source`. Tournaments made from it keep theirs."""
    require_role(by, book.club_id, Role.ORGANISER)
    _lock(book)
    if source and source.club_id != book.club_id:
        raise InvalidInput(_("There is no such tournament in this club."), "source")
    _write(book, book.name if name is None else name, source)
    audit(by, "rulebook.changed", book, tournament=source and source.pk)


@transaction.atomic
def remove_rule_book(book: ClubRuleBook, *, by: Actor) -> None:
    require_role(by, book.club_id, Role.ORGANISER)
    _lock(book)
    audit(by, "rulebook.removed", book)
    book.delete()


def _lock(book: ClubRuleBook) -> None:
    lock_club(book.club_id)
    try:
        book.refresh_from_db()
    except ClubRuleBook.DoesNotExist:
        raise Conflict("rule_book_removed", _("This rule book has just been deleted.")) from None


def _write(book: ClubRuleBook, name: str, source: Tournament | None) -> None:
    if source:
        try:
            book.setup = checked(rules_of(source), book.club_id).as_json()
        except InvalidInput as invalid:
            message = _("This set-up can no longer be used for a new tournament: %(reason)s")
            raise InvalidInput(message % {"reason": invalid}) from None
    is_renamed = assign(book, {"name": name}, {"name"})
    others = book.club.rule_books.exclude(pk=book.pk).values_list("name", flat=True)
    if is_renamed and name_key(book.name) in map(name_key, others):
        message = _("The club already has a rule book called %(name)s.")
        raise InvalidInput(message % {"name": book.name}, "name")
    book.save()
