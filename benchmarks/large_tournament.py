"""The time and size of an organiser's pages at 3,000 entries, against the same pages at 300.

    python -m benchmarks.large_tournament [--entries 3000]

Each field is a club's only Swiss, with every table of its first round still out. The requests go
through Django's test client, on SQLite, with nothing cached. Sizes are before compression.
"""

import argparse
from collections.abc import Callable
from functools import partial

from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from benchmarks.scratch_site import scratch_site
from benchmarks.timing import print_growth, seconds

REPEATS = 5

Page = Callable[[], bytes]


def pages_of_a_swiss(entries: int) -> dict[str, Page]:
    from league.models import Role
    from league.queries.access import SYSTEM
    from league.services.clubs import create_club
    from tests.support.factories import draw, member_of, new_tournament

    club = create_club(f"Club {entries}", by=SYSTEM)
    swiss = new_tournament(club, "swiss", entries)
    draw(swiss)
    first_round = swiss.rounds.get()
    owner = Client(SERVER_NAME="localhost")
    owner.force_login(member_of(club, Role.OWNER))
    paths = {
        "The tournament in the admin": reverse("admin:league_tournament_change", args=[swiss.pk]),
        "Its round in the admin": reverse("admin:league_round_change", args=[first_round.pk]),
        "The desk": reverse("desk", args=[swiss.pk]),
        "The tournament's entries": reverse("entries", args=[swiss.pk]),
        "The club's players": reverse("players", args=[club.slug]),
    }
    return {name: partial(fetch, owner, path) for name, path in paths.items()}


def fetch(client: Client, path: str) -> bytes:
    cache.clear()
    response = client.get(path)
    assert response.status_code == 200, f"{path} answered {response.status_code}"
    return response.content


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entries", type=int, default=3000, help="of the larger (default: 3000)")
    entries = parser.parse_args().entries
    if entries < 20:
        parser.error("The smaller field is a tenth of the larger, so give at least 20 entries.")
    with scratch_site():
        small, large = pages_of_a_swiss(entries // 10), pages_of_a_swiss(entries)
        # This first visit also loads the templates, which is no part of a page's time.
        sizes = {name: (len(small[name]()), len(large[name]())) for name in large}
        heading = f"{entries // 10:>10,}{entries:>10,}{'ratio':>8}"
        print(f"{'CPU time; entries:':40}{heading}")
        for name in large:
            times = [(seconds(small[name]), seconds(large[name])) for _repeat in range(REPEATS)]
            print_growth(name, times)
    print(f"{'Size; entries:':40}{heading}")
    for name, (few, many) in sizes.items():
        print(f"{name:40}{few / 1000:7.0f} kB{many / 1000:7.0f} kB{many / few:8.2f}")


if __name__ == "__main__":
    main()
