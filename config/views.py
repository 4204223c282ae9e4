from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.evenings import next_closing


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"closes_at": next_closing(timezone.now())})
