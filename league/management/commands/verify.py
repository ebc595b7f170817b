from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.services.verification import CHECKS, Check, Verdict


class Command(BaseCommand):
    help = "Replay online matches and work results out again, and report any difference."

    def handle(self, *args: Any, **options: Any) -> None:
        differences = sum(self._run(check) for check in CHECKS)
        if differences:
            message = ngettext("Found %(n)s difference.", "Found %(n)s differences.", differences)
            raise CommandError(message % {"n": differences})
        self.stdout.write(_("No differences."))

    def _run(self, check: Check) -> int:
        counts = Counter(dict.fromkeys(Verdict, 0))
        for finding in check.run():
            counts[finding.verdict] += 1
            if finding.verdict != Verdict.SOUND:
                self.stdout.write(f"  {finding.subject}: {finding.message}")
        line = _("%(title)s: %(sound)s agree, %(differs)s differ, %(unchecked)s not checked.")
        self.stdout.write(line % {"title": check.title, **{v.value: n for v, n in counts.items()}})
        return counts[Verdict.DIFFERS]
