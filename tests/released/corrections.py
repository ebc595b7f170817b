"""The one way to change a released default: say here why it gave wrong results.

`test_surface.py` names the subject and the setting when it fails. For example:

    Correction("format ladder", "json.bye_points", now=0, reason="A bye outranked a win.")

What is already stored keeps the old default, because an upgrade never moves a published table.
"""

from tests.released.surface.facts import Correction

CORRECTED_DEFAULTS: list[Correction] = []
