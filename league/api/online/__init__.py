from league.api.online import lobby, play, refereeing, remarks, reviews

urlpatterns = [
    route for module in (play, lobby, refereeing, remarks, reviews) for route in module.urlpatterns
]
