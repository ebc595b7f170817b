"""Django's settings. With nothing in the environment, everything is embedded.

docs/operators/running.md lists the variables.
"""

import os
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from gameplugins.registry import registry
from league.config import api, environment
from league.config.environment import REDIS_TIMEOUTS, kept_secret_key, open_data_folder
from league.config.logs import logging_config

# Lets classes such as ModelAdmin[Club] be subscripted at run time.
django_stubs_ext.monkeypatch()

PACKAGE_FOLDER = Path(__file__).resolve().parent.parent
DATA_FOLDER = open_data_folder()
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.redis_url()
REDIS_PREFIX = os.environ.get("CLUBNIGHT_REDIS_PREFIX") or "clubnight"

DEBUG = environment.flag("CLUBNIGHT_DEBUG")
SECRET_KEY = os.environ.get("CLUBNIGHT_SECRET_KEY") or kept_secret_key(DATA_FOLDER)

INSTALLED_APPS = [
    # First, so that its templates and commands win over those of the others.
    "league",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "league.server.middleware.content_security_policy",
    "league.server.middleware.open_to_other_sites",
    "league.server.static_files.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "league.server.middleware.rate_limit",
    "league.server.middleware.RefuseMalformed",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "league.web.shared.as_visitor.looking_as_visitor",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "league.server.middleware.club_games",
    "league.web.shared.problems.RefusalMiddleware",
    "league.server.middleware.StorageFailures",
]

ROOT_URLCONF = "league.config.urls"

# Addresses

# While it serves, league.server.listeners adds the addresses that it listens on.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These ask for HSTS on the whole domain and for good, which is not one app's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
PHONE_ADDRESSES = environment.phone_addresses()

# Requests

# Well above the limit for an imported file, which explains itself better than this one can.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
REQUESTS_A_MINUTE = environment.whole_number("CLUBNIGHT_REQUESTS_A_MINUTE", 20_000)

# Storage

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "league.config.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            # Redis outlives an upgrade. Raise this when a cached class moves or changes its fields.
            "VERSION": 3,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 5000},
        }
    }
# A page has hundreds of these, which is too many to ask Redis for.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "template_fragments",
    "OPTIONS": {"MAX_ENTRIES": 3000},
}

# Accounts

AUTH_USER_MODEL = "league.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # some clubs meet only monthly
ACCOUNT_ADAPTER = "league.web.accounts.signing_in.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"email"}
# A hall full of phones shares one address, so wrong passwords count against the account.
ACCOUNT_RATE_LIMITS = {"login": "600/m/ip", "login_failed": "10/5m/key"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries this folder inside the package, where APP_DIRS finds it.
        "DIRS": []
        if (PACKAGE_FOLDER / "templates").is_dir()
        else [PACKAGE_FOLDER.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["league.templatetags.clubnight"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

FORM_RENDERER = "league.web.shared.rendering.FormRenderer"

# Static files are served from the packages that hold them, with no collectstatic step.
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "league.server.static_files.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True

# The API

REST_FRAMEWORK = api.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS

# Languages and time

LANGUAGES = [("en", "English"), ("es", "Español"), ("nl", "Nederlands")]
# For mail and the command line, and for a browser that asks for none of these.
LANGUAGE_CODE = environment.choice("CLUBNIGHT_LANGUAGE", *dict(LANGUAGES))
FORMAT_MODULE_PATH = "league.formats"
LOCALE_PATHS = list(registry().locale_folders)
TIME_ZONE = "UTC"

# Mail

# Only online play and sign-ups send any, so most sites need none.
vars().update(environment.mail())

# Logs

LOGGING = logging_config(
    as_json=environment.choice("CLUBNIGHT_LOG_FORMAT", "plain", "json") == "json",
    level=environment.choice("CLUBNIGHT_LOG_LEVEL", "warning", "info", "error").upper(),
)
