"""Everything that a program may rely on, as facts that can be compared between versions.

The facts are read from the outside, through the API, the pages and the public Python names, so
that moving a private module changes none of them.
"""

from dataclasses import asdict

from tests.released.surface.addresses import addresses
from tests.released.surface.board_tags import board_tags
from tests.released.surface.commands import commands, environment, runnable, tasks
from tests.released.surface.error_codes import error_codes, refusals
from tests.released.surface.exports import exports
from tests.released.surface.python_names import python_names
from tests.released.surface.sample_club import SampleClub
from tests.released.surface.schemas import documents, routes
from tests.released.surface.stored_values import applied_defaults, stored_limits


def surface():
    """Needs an empty database, and leaves a small club in it."""
    club = SampleClub()
    subjects = {}
    for read in (routes, error_codes, commands, environment, runnable, tasks, python_names):
        subjects |= read()
    subjects |= stored_limits()
    for ask in (documents, applied_defaults, exports, addresses, board_tags, refusals):
        subjects |= ask(club)
    return {name: asdict(facts) for name, facts in sorted(subjects.items())}
