"""Working everything out again from what was written down, and comparing. It changes nothing.

A check is a generator that yields one `Finding` for each thing that it looked at.
"""

from django.utils.translation import gettext_lazy as _

from league.services.verification import ratings, replays, standings
from league.services.verification.findings import Check, Finding, Verdict

CHECKS = [
    Check(_("Online matches"), replays.check_replays),
    Check(_("Results"), standings.check_results),
    Check(_("Standings"), standings.check_standings),
    Check(_("Ratings"), ratings.check_ratings),
]

__all__ = ["CHECKS", "Check", "Finding", "Verdict"]
