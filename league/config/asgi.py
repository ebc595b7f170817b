"""The ASGI application. Django runs as WSGI in a pool of threads, where it is fastest."""

import os
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from league.server.asgi import Application, Router, WholeBodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")

threaded_django = cast(Application, WSGIMiddleware(cast(WSGIApp, get_wsgi_application())))

# Only now that Django is set up can its models be imported.
from league.live.streams import Streams  # noqa: E402

application = Router(WholeBodies(threaded_django, limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
application.mount(r"/api/v1/(matches|tournaments)/\d+/events/", Streams(threaded_django))
