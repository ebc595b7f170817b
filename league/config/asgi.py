"""The ASGI application: Django in its threads, behind what serves watchers without them."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from league.server.asgi import Router, WholeBodies
from league.server.threads import DjangoThreads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")

threads = DjangoThreads(get_wsgi_application())

# Only now that Django is set up can its models be imported.
from league.live.pages import SharedPages  # noqa: E402
from league.live.streams import Streams  # noqa: E402

django = WholeBodies(threads, limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
application = Router(django)
application.mount(r"/api/v1/(matches|tournaments)/\d+/events/", Streams(threads.for_a_watcher))
application.mount(r"/tournaments/\d+/.*", SharedPages(django))
