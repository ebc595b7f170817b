"""Showing how far long work has come, to someone at a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import BaseCommand
from tqdm import tqdm

from league.services.progress import Progress

DELAY_SECONDS = 0.5  # short work shows nothing


@contextmanager
def progress_bar(command: BaseCommand) -> Iterator[Progress]:
    """On standard error, and gone afterwards, so that the command's output stays as it is."""
    with tqdm(
        total=1,
        bar_format="{percentage:3.0f}%|{bar}| {elapsed}",
        delay=DELAY_SECONDS,
        leave=False,
        disable=not command.stderr.isatty(),
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
