"""What a division takes from its league."""

from collections.abc import Iterator
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import League


def league_rules(league: League) -> Iterator[str]:
    yield ngettext(
        "The first night is %(date)s, and nights are %(days)s day apart.",
        "The first night is %(date)s, and nights are %(days)s days apart.",
        league.every_days,
    ) % {"date": date_format(league.first_date), "days": league.every_days}
    if skipped := [date_format(date.fromisoformat(day)) for day in league.skip_dates]:
        yield _("These dates are skipped: %(dates)s.") % {"dates": ", ".join(skipped)}
    if league.promoted and league.divisions.count() > 1:
        yield ngettext(
            "Between two divisions, %(n)s team goes up and as many go down.",
            "Between two divisions, %(n)s teams go up and as many go down.",
            league.promoted,
        ) % {"n": league.promoted}
