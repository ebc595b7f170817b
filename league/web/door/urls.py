from django.urls import include, path

from league.web.door import arriving, door_list

of_the_door = [
    path("", door_list.door, name="door"),
    path("mark/", door_list.mark, name="door-mark"),
    path("let-in/", door_list.let_in, name="door-let-in"),
    path("print/", door_list.printed, name="door-print"),
    path("sign/", arriving.sign, name="door-sign"),
    path("sign/replace/", arriving.replace_sign, name="door-sign-replace"),
]

urlpatterns = [
    path("tournaments/<int:pk>/door/", include(of_the_door)),
    path("arrive/<str:secret>/", arriving.arrive, name="arrive"),
]
