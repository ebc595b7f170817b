from league.api.online import arranging, playing, refereeing

urlpatterns = [*playing.urlpatterns, *arranging.urlpatterns, *refereeing.urlpatterns]
