"""Django REST framework's settings, and those of its OpenAPI schema."""

REST_FRAMEWORK: dict[str, object] = {}
SPECTACULAR_SETTINGS: dict[str, object] = {}
