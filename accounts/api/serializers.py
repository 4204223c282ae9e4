"""The two kinds of serializer. Neither reads a model by itself, so nothing is sent by accident."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.fields import CharField, DictField

from accounts.names import shown_name


class Output(serializers.Serializer[Any]):
    # No docstring: the schema would give it to every subclass. A field is always sent, be it null.
    pass


class Input(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        # Or a mistyped `is_privat` would open a table to everyone.
        if unknown := [name for name in data if name not in self.fields]:
            raise serializers.ValidationError({name: [_("Champ inconnu.")] for name in unknown})
        return super().to_internal_value(data)


class PlayerName(CharField):
    def to_representation(self, username: str) -> str:
        return shown_name(username)


class ErrorSerializer(Output):
    code = CharField(help_text="Stable, for programs. docs/developing/api.md lists them all.")
    message = CharField(help_text="For people, in the player's language. It may be reworded.")
    details = DictField(help_text="What else this code tells, such as `fields` or `retry_after`.")


class FailureSerializer(Output):
    error = ErrorSerializer(help_text="Why the request was refused. It changed nothing.")
