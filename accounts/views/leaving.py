"""Taking one's data, and deleting one's account."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from allauth.decorators import rate_limit
from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms import OwnNameForm
from accounts.login.forms import PasswordForm
from accounts.owners import is_last_owner
from accounts.privacy import registry
from accounts.privacy.deletion import delete_account
from accounts.shared.http import PlayerRequest, posted
from accounts.shared.refusals import Refusal

PIECES_A_CHUNK = 200


@require_POST
@never_cache
@rate_limit(action="download_data")  # type: ignore[untyped-decorator]
def download(request: PlayerRequest) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"veillee-{timezone.localdate()}.json")
    return StreamingHttpResponse(
        _in_chunks(registry.as_json(request.user)),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


async def _in_chunks(pieces: Iterator[str]) -> AsyncIterator[str]:
    # Under ASGI, Django would read the whole of a plain iterator into memory.
    read = sync_to_async(lambda: "".join(islice(pieces, PIECES_A_CHUNK)))
    while chunk := await read():
        yield chunk


@sensitive_post_parameters()
def delete(request: PlayerRequest) -> HttpResponse:
    form_class = PasswordForm if request.user.has_usable_password() else OwnNameForm
    form = form_class(posted(request), user=request.user)
    if form.is_valid():
        try:
            delete_account(request.user)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            logout(request)
            messages.success(
                request, _("Votre compte est supprimé. Merci d’avoir veillé avec nous.")
            )
            return redirect("home")
    context = {"form": form, "is_last_owner": is_last_owner(request.user)}
    return render(request, "accounts/delete.html", context)
