from django.urls import path

from league.web.signups import organising, signing_up

LIST = "tournaments/<int:pk>/sign-ups/"

urlpatterns = [
    path("tournaments/<int:pk>/sign-up/", signing_up.signup, name="signup"),
    path("signups/<str:token>/", signing_up.status, name="signup-status"),
    path("signups/<str:token>/cancel/", signing_up.cancel, name="signup-cancel"),
    path(LIST, organising.signups, name="signups"),
    path(f"{LIST}add/", organising.add, name="signups-add"),
    path(f"{LIST}pair/", organising.pair, name="signups-pair"),
    path(f"{LIST}export/", organising.export, name="signups-export"),
    path(f"{LIST}erase/", organising.erase, name="signups-erase"),
    path(f"{LIST}<int:number>/", organising.one_signup, name="signups-one"),
    path(f"{LIST}<int:number>/decide/", organising.decide, name="signups-decide"),
]
