from league.api.online import lobby, play, refereeing, reviews

urlpatterns = [*play.urlpatterns, *lobby.urlpatterns, *refereeing.urlpatterns, *reviews.urlpatterns]
