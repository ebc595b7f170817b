"""Settings, URLs, and the ASGI and Celery applications."""
