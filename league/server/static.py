from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, able to answer 304 for a file that GZipMiddleware compressed on its way out."""

    @staticmethod
    def serve(static_file: object, request: HttpRequest) -> HttpResponseBase:
        # Compression makes an ETag weak, and WhiteNoise compares them letter by letter.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        # A scoresheet opened again while the wifi is down still needs its script and styles.
        if "Cache-Control" in response:
            response["Cache-Control"] += ", stale-while-revalidate=43200"
        return response
