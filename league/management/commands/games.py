from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from gameplugins.contract import Game
from gameplugins.registry import registry


class Command(BaseCommand):
    help = "List the installed games, and any plugin that failed to load."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        installed = registry()
        if not installed.games:
            self.stdout.write(_("No games are installed."))
        for game in installed.games.values():
            self.stdout.write(f"{self.style.MIGRATE_HEADING(game.key)}: {_(game.name)}")
            for line in _details(game):
                self.stdout.write(f"  {line}")
        for failure in installed.failures:
            message = _("The plugin %(plugin)s failed to load: %(reason)s") % vars(failure)
            self.stdout.write(self.style.ERROR(message))


def _details(game: Game[Any, Any]) -> list[str]:
    lines = [
        _("Version %(version)s. Players: %(least)s to %(most)s.")
        % {"version": game.version, "least": game.players[0], "most": game.players[-1]}
    ]
    if game.play is None:
        lines.append(_("Played at real tables only."))
    else:
        lines.append(_("Bots: %(names)s") % {"names": ", ".join(game.play.bots)})
    if names := game.options_type.model_fields:
        lines.append(_("Options: %(names)s") % {"names": ", ".join(names)})
    if game.credits:
        lines.append(_(game.credits))
    return lines
