from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField, DateTimeField, IntegerField, SerializerMethodField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Input, Output, PlayerName

from . import writing
from .models import LONGEST_TEXT, Message


class ChatMessageSerializer(Output):
    id = IntegerField(help_text="Greater for a later message.")
    author = PlayerName(source="author.username", help_text="Who wrote it.")
    phrase = CharField(help_text="The set phrase's key. It is empty for a free text.")
    text = SerializerMethodField(help_text="Plain text. A set phrase is in the player's language.")
    created_at = DateTimeField(help_text="When it was written.")

    def get_text(self, message: Message) -> str:
        return message.text or message.get_phrase_display()


class NewTextSerializer(Input):
    text = CharField(help_text=f"At most {LONGEST_TEXT} characters, if the site allows free text.")


class MessageView(ApiView):
    @extend_schema("withdraw_message", responses={204: None})
    def delete(self, request: Request, message_id: int) -> Response:
        """Remove a message of mine."""
        writing.withdraw(self.player, message_id)
        return Response(status=204)


class ReportView(ApiView):
    @extend_schema("report_message", request=None, responses={204: None})
    def put(self, request: Request, message_id: int) -> Response:
        """Report another player's free text to staff. I no longer see it."""
        writing.report(self.player, message_id)
        return Response(status=204)


urlpatterns = [
    path("<int:message_id>/", MessageView.as_view()),
    path("<int:message_id>/report/", ReportView.as_view()),
]
