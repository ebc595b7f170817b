import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from tqdm import tqdm

from gameplugins.contract import Game, InvalidInput, Json, Options
from gameplugins.playout import EndlessMatch
from gameplugins.registry import UnknownGame, registry
from gameplugins.simulate import Simulation, simulate
from league.management.arguments import option_value


class Command(BaseCommand):
    help = "Let bots play a game against each other, rotating seats, and show who wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME", help=_("a key from `clubnight games`"))
        parser.add_argument(
            "--bots", required=True, metavar="A,B", help=_("one bot for each side, with commas")
        )
        parser.add_argument(
            "--matches", type=int, default=100, metavar="N", help=_("how many (default: 100)")
        )
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help=_("a seed repeats its matches")
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help=_("an option of the game; may be repeated"),
        )
        parser.add_argument("--json", action="store_true", help=_("print JSON, not a table"))

    def handle(self, *args: Any, **given: Any) -> None:
        bots = [name.strip() for name in given["bots"].split(",")]
        try:
            game = registry().get(given["game"])
            options = _options(game, given["option"])
            with tqdm(
                total=given["matches"],
                unit=_("match"),
                leave=False,
                disable=not self.stderr.isatty(),
            ) as bar:
                result = simulate(game, options, bots, given["matches"], given["seed"], bar.update)
        except (UnknownGame, InvalidInput, EndlessMatch) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(_as_json(result) if given["json"] else "\n".join(_as_table(result)))


def _options(game: Game[Any, Any], pairs: Sequence[str]) -> Options:
    known = game.options_type.model_fields
    values: Json = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise CommandError(_('Write an option as KEY=VALUE, not "%(text)s".') % {"text": pair})
        if key not in known:
            raise CommandError(
                _('There is no option called "%(key)s". Choose from: %(keys)s.')
                % {"key": key, "keys": ", ".join(known) or "–"}
            )
        values[key] = text if known[key].annotation is str else option_value(text)
    options: Options = game.options_type.parse(values)
    return options


def _as_json(result: Simulation) -> str:
    bots = [
        {"name": bot.name, "wins": bot.wins, "mean_move_ms": bot.mean_move_ms}
        for bot in result.bots
    ]
    return json.dumps({"matches": result.matches, "bots": bots})


def _as_table(result: Simulation) -> Iterator[str]:
    rows = [(_("Bot"), _("Wins"), _("Win rate"), _("Margin"), _("Mean move"), _("99% within"))]
    rows += [
        (
            bot.name,
            f"{bot.wins:.1f}",
            f"{bot.win_rate:.1%}",
            f"±{bot.margin:.1%}",
            f"{bot.mean_move_ms:.3f} ms",
            f"{bot.p99_move_ms:.3f} ms",
        )
        for bot in result.bots
    ]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *figures in rows:
        yield "  ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
    yield _("Matches: %(count)s. Margins are at 95%% confidence. Times are CPU time.") % {
        "count": result.matches
    }
