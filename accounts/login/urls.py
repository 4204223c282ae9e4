"""Those of allauth's routes that the site uses, under allauth's names."""

from allauth.account import views as account
from allauth.mfa.base import views as two_factor
from django.urls import include, path, re_path, reverse_lazy

from accounts.views import change_email

from . import card_views, views

urlpatterns = [
    path("signup/", views.signup, name="account_signup"),
    path("invitation/<slug:code>/", views.invitation, name="account_invitation"),
    path("login/", account.login, name="account_login"),
    path("card/", card_views.card, name="account_card"),
    path("card/forget/", card_views.forget, name="account_forget_cards"),
    path("card/revoke/", card_views.revoke_own, name="account_revoke_card"),
    path("logout/", account.logout, name="account_logout"),
    path("inactive/", account.account_inactive, name="account_inactive"),
    path("reauthenticate/", account.reauthenticate, name="account_reauthenticate"),
    path("email/", change_email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path("password/change/", views.change_password, name="account_change_password"),
    path("password/reset/", account.password_reset, name="account_reset_password"),
    path("password/reset/done/", account.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        account.PasswordResetFromKeyView.as_view(success_url=reverse_lazy("account_login")),
        name="account_reset_password_from_key",
    ),
    path("2fa/", two_factor.index, name="mfa_index"),
    path("2fa/authenticate/", two_factor.authenticate, name="mfa_authenticate"),
    path("2fa/reauthenticate/", two_factor.reauthenticate, name="mfa_reauthenticate"),
    path("2fa/totp/activate/", views.activate_totp, name="mfa_activate_totp"),
    path("2fa/totp/deactivate/", views.deactivate_totp, name="mfa_deactivate_totp"),
    path("2fa/recovery-codes/", include("allauth.mfa.recovery_codes.urls")),
]
