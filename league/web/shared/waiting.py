"""The page with a progress bar, for as long as a job takes."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from league.models import Job
from league.services.jobs.pulse import Pulse, pulse_of


def while_waiting(
    request: HttpRequest, job: Job | None, page: Callable[[Pulse | None], HttpResponse]
) -> HttpResponse | None:
    """None once the view can show the outcome. `page` renders `league/waiting.html`.

    The page's script asks the same address how far the job is, and reloads when it has ended.
    """
    pending = job if job and job.is_pending else None
    pulse = pulse_of(pending) if pending else None
    response: HttpResponse
    if "X-Progress" in request.headers:
        state = "ended" if not pending else "running" if pulse else "queued"
        response = JsonResponse({"state": state, **(pulse or Pulse())._asdict()})
    elif pending:
        response = page(pulse)
    else:
        return None
    add_never_cache_headers(response)
    return response
