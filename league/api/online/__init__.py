from league.api.online import lobby, play, refereeing

urlpatterns = [*play.urlpatterns, *lobby.urlpatterns, *refereeing.urlpatterns]
