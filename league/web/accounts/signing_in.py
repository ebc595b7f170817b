"""The few pages of allauth's that a site without mail can offer, and the operator's reset link."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from league.web.accounts.forms import ChangePasswordForm, ResetPasswordForm, SignInForm

sign_in = allauth.LoginView.as_view(form_class=SignInForm)
sign_out = allauth.LogoutView.as_view()
switched_off = allauth.AccountInactiveView.as_view()
change_password = allauth.PasswordChangeView.as_view(
    form_class=ChangePasswordForm, success_url=reverse_lazy("account")
)
reset_password = PasswordResetConfirmView.as_view(
    form_class=ResetPasswordForm,
    template_name="account/password_reset.html",
    post_reset_login=True,
    success_url=reverse_lazy("home"),
)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That email address and password don't go together."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """The next page shows well enough that one has signed in or out."""
        if "account/messages/password_changed.txt" in args:
            super().add_message(request, level, message=_("Your password has been changed."))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts for each Host header, whose port the visitor is free to choose.
        return str(credentials.get("email", "")).lower()
