from django.urls import path

from league.web.accounts import account, joining, signing_in, site

urlpatterns = [
    path("setup/<str:token>/", site.setup, name="setup"),
    path("demo/", site.wait_for_demo, name="demo-wait"),
    path("join/<str:secret>/", joining.invitation, name="invitation"),
    path("phones/", site.phones, name="phones"),
    path("account/", account.account, name="account"),
    path("account/tokens/", account.new_token, name="token-new"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="token-revoke"),
    path("account/new-club/", account.new_club, name="club-new"),
    # allauth's own URLs would add sign-up, changing one's address and recovery by mail.
    path("accounts/login/", signing_in.sign_in, name="account_login"),
    path("accounts/logout/", signing_in.sign_out, name="account_logout"),
    path("accounts/inactive/", signing_in.switched_off, name="account_inactive"),
    path("accounts/password/change/", signing_in.change_password, name="account_change_password"),
    path("accounts/reset/<uidb64>/<token>/", signing_in.reset_password, name="reset-password"),
]
