"""A reader's language: their account's, else their cookie's, else their browser's."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.models import Player


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if isinstance(request.user, Player) and request.user.language:
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language


@require_POST
@login_not_required
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language")
    if isinstance(request.user, Player) and language in dict(settings.LANGUAGES):
        Player.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)
