"""The audit log, with the models' own names for what it stores as keys."""

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.forms.utils import pretty_name
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin, NamingFilter, own
from league.admin.site import site
from league.models import AuditEvent
from league.web.clubs.audit_log import action_in_words, audit_lines


class KindFilter(NamingFilter):
    def name_of(self, key: str) -> str:
        return _kind_name(key)


@admin.register(AuditEvent, site=site)
class AuditEventAdmin(ClubAdmin[AuditEvent]):
    list_display = ("at", "actor", "what", "kind", "subject_id", "club")
    list_filter = (own("club"), ("subject_type", KindFilter))
    list_select_related = ("actor", "club")
    search_fields = ("action", "actor__name")
    date_hierarchy = "at"
    fields = ("at", "club", "actor", "what", "about", "particulars")

    @admin.display(description=_("action"), ordering="action")
    def what(self, event: AuditEvent) -> str:
        return action_in_words(event.action)

    @admin.display(description=_("kind"), ordering="subject_type")
    def kind(self, event: AuditEvent) -> str:
        return _kind_name(event.subject_type)

    @admin.display(description=_("about"))
    def about(self, event: AuditEvent) -> str:
        (line,) = audit_lines([event])
        return " · ".join(map(str, line.about)) or f"{self.kind(event)} {event.subject_id}"

    @admin.display(description=_("detail"))
    def particulars(self, event: AuditEvent) -> str:
        subject, lines = _model(event.subject_type), []
        for key, value in event.detail.items():
            if key == "fields":
                label, shown = gettext("What changed"), [_label(name, subject) for name in value]
            else:
                label, shown = _label(key, subject), value
            lines.append(f"{label}: {_spelled_out(shown)}")
        return "\n".join(lines) or "–"


def _model(key: str) -> type[Model] | None:
    return apps.get_app_config("league").models.get(key)


def _kind_name(key: str) -> str:
    model = _model(key)
    return capfirst(str(model._meta.verbose_name)) if model else key


def _label(key: str, subject: type[Model] | None) -> str:
    """A key that names neither a field of the subject nor a model stays in English."""
    names = {field.name: field.verbose_name for field in subject._meta.fields} if subject else {}
    if key in names:
        return capfirst(str(names[key]))
    if _model(key):
        return _kind_name(key)
    several = _model({"entries": "entry", "matches": "match"}.get(key, key.removesuffix("s")))
    return capfirst(str(several._meta.verbose_name_plural)) if several else pretty_name(key)


def _spelled_out(value: object) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if not value and value != 0:
        return "–"
    if isinstance(value, dict):
        return "; ".join(f"{pretty_name(key)}: {_spelled_out(x)}" for key, x in value.items())
    return ", ".join(map(_spelled_out, value)) if isinstance(value, list) else str(value)
