from django.urls import path

from league.web.clubs import audit_log, home, invitations, players, settings

urlpatterns = [
    path("", home.home, name="home"),
    path("clubs/<slug:slug>/", home.club, name="club"),
    path("clubs/<slug:slug>/players/", players.players, name="players"),
    path("players/<int:pk>/edit/", players.edit, name="player-edit"),
    path("players/<int:pk>/delete/", players.delete, name="player-delete"),
    path("players/<int:pk>/invite/", invitations.invite_player, name="player-invite"),
    path("clubs/<slug:slug>/settings/", settings.settings, name="club-settings"),
    path("clubs/<slug:slug>/data/", settings.club_data, name="club-data"),
    path("clubs/<slug:slug>/remove-demo/", settings.remove_demo, name="demo-remove"),
    path("clubs/<slug:slug>/log/", audit_log.log, name="club-log"),
    path("clubs/<slug:slug>/invite/", invitations.invite_to_role, name="club-invite"),
    path("invitations/<int:pk>/revoke/", invitations.revoke, name="invitation-revoke"),
    path("members/<int:pk>/role/", settings.set_role, name="member-role"),
    path("members/<int:pk>/remove/", settings.remove, name="member-remove"),
]
