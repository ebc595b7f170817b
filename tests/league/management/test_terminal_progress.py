import sys
import time

import pytest
from django.core.management.base import BaseCommand

from league.management import progress_bar as bars


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar_and_never_on_standard_output(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(bars, "DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)

    with bars.progress_bar(BaseCommand()) as progress:
        time.sleep(0.11)  # tqdm draws ten times a second at most
        progress(1200, 4800)

    out, err = capsys.readouterr()
    assert not out
    assert "25%" in err if is_terminal else not err
