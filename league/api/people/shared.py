from django.db.models import QuerySet
from rest_framework import serializers

from league.api.base import SubjectEndpoint
from league.api.fields import Shape
from league.models import Player, Role
from league.queries.access import players_visible_to


class NamedSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class PlayerEndpoint(SubjectEndpoint[Player]):
    read_role: Role | None = Role.MEMBER

    def visible(self) -> QuerySet[Player]:
        return players_visible_to(self.request.user)
