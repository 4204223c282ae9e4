"""Signing up and signing in."""

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "accounts.login.stale_forms.csrf_failure"
# Counted from the last day of use.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.login.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.login.forms.SignupForm",
    "login": "accounts.login.forms.LoginForm",
    "reauthenticate": "accounts.login.forms.PasswordForm",
    "change_password": "accounts.login.forms.ChangePasswordForm",
    "set_password": "accounts.login.forms.SetPasswordForm",
    "reset_password": "accounts.login.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.login.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.login.reset_links.ResetTokenGenerator"  # noqa: S105

# Nobody waits for an e-mail to play. accounts.login.emails asks for the confirmation.
ACCOUNT_EMAIL_VERIFICATION = "none"
# An address that another has claimed is accepted: that tells nothing, and lets nobody squat it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "accounts:preferences"

# By address, room for a club of thirty who each fumble twice. The tight limits are by account.
ACCOUNT_RATE_LIMITS = {
    "signup": "100/10m/ip,300/d/ip",
    "login": "120/m/ip",
    "login_failed": "100/10m/ip,5/5m/key",
    "card_failed": "20/10m/ip",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "100/10m/ip",
    "confirm_email": "1/3m/key",
    "manage_email": "10/h/user",
    "download_data": "5/h/user",
}

MFA_ADAPTER = "accounts.login.adapters.TwoFactorAdapter"
MFA_FORMS = {
    "authenticate": "accounts.login.forms.AuthenticateForm",
    "reauthenticate": "accounts.login.forms.ReauthenticateForm",
    "activate_totp": "accounts.login.forms.ActivateForm",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Veillée"
# The code before and the code after count too: typing six digits can take a while.
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True
