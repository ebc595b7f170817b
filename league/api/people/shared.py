from rest_framework import serializers

from league.api.fields import Shape


class NamedSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
