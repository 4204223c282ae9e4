"""What the site says of itself."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from championship.club.models import Club
from config.models import LegalNotice, PrivacyPolicy

WALNUT = "#2b1d16"


@login_not_required
def legal_notice(request: HttpRequest) -> HttpResponse:
    return render(request, "about/legal_notice.html", {"written": LegalNotice.get_solo()})


@login_not_required
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "about/privacy.html", {"written": PrivacyPolicy.get_solo()})


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": Club.current_name() or "Veillée",
        "description": _("FreeCell et jeu de lettres"),
        "lang": get_language(),
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": WALNUT,
        "theme_color": WALNUT,
        "icons": icons,
        "shortcuts": [
            {"name": "FreeCell", "url": reverse("freecell:lobby")},
            {"name": "Chevalet", "url": reverse("chevalet:lobby")},
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")
