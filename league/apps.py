from django.apps import AppConfig
from django.utils import translation

from gameplugins.contract.text import use_translator


class LeagueConfig(AppConfig):
    name = "league"
    verbose_name = "Clubnight"

    def ready(self) -> None:
        from league.consequences import CONSEQUENCES
        from league.models.lookups import allow_long_lists
        from league.services.events import use_consequences

        allow_long_lists()
        use_translator(translation)
        use_consequences(CONSEQUENCES)
