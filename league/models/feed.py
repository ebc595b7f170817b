from django.db import models

from league.models.clubs import Club
from league.models.tournaments import Tournament


class FeedEvent(models.Model):
    """Something that happened at a club, for programs. It holds ids, and never a name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="feed")
    # Whoever may see the tournament may see the event. Without one it is for members.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    type = models.CharField(max_length=32)
    data = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.type
