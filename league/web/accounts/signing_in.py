"""The few pages of allauth's that a site without mail can offer, and the operator's reset link."""

from allauth.account import views as allauth
from django.contrib.auth.views import PasswordResetConfirmView
from django.urls import reverse_lazy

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
