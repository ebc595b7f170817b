from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class SiteSettings(models.Model):
    """What an owner can switch while the site runs. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    allow_phones = models.BooleanField(_("allow phones"), default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return gettext("Site settings")

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls()
