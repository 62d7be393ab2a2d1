"""Settings, all read from the environment. `docs/hosts/hosting.md` lists the variables."""

import os
import re
import ssl
from datetime import timedelta
from email.utils import formataddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
import django_stubs_ext
import platformdirs
from django.utils.encoding import punycode

from config.environment import Environment
from config.storage import fingerprint, stored_secret_key

# Lets annotations such as ModelAdmin[Game] work at run time.
django_stubs_ext.monkeypatch()

# Not for text: it would take a secret that starts with `$` for the name of another variable.
env = Environment()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(os.getenv("FREECELL_DATA_DIR", "") or platformdirs.user_data_dir("freecell-arena"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATABASE_URL = os.getenv("DATABASE_URL", "")
REDIS_URL = os.getenv("REDIS_URL", "")
# Without a broker, the web process runs the workers and the schedule on threads of its own.
EMBEDDED = not REDIS_URL

DEBUG = env.bool("FREECELL_DEBUG", default=False)
SECRET_KEY = os.getenv("SECRET_KEY", "") or stored_secret_key(DATA_DIR)

# The site

SITE_NAME = " ".join(os.getenv("FREECELL_NAME", "").split()) or "FreeCell Arena"
SITE_CONTACT = os.getenv("FREECELL_CONTACT", "").strip()
PRIVACY_TEXT = os.getenv("FREECELL_PRIVACY", "").strip()
MEMBERS_ONLY = os.getenv("FREECELL_MEMBERS_ONLY", "").lower() not in ("", "off", "false", "no", "0")

# The address that players use

PUBLIC_URL = os.getenv("FREECELL_URL", "").rstrip("/")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
# How many proxies of our own stand in front. Only their X-Forwarded-* headers are believed.
PROXY_COUNT = env.int("FREECELL_PROXIES", default=0)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    # Only a proxy can tell us that a request came over TLS.
    SECURE_SSL_REDIRECT = PROXY_COUNT > 0
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # Whether every subdomain must use TLS for good is not this service's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Applications

INSTALLED_APPS = [
    "frontend",
    "operations",
    "leaderboards",
    "game.tournaments",
    "game.learning.lessons",
    "game.learning.puzzles",
    "game.learning.streak",
    "game.learning.tour",
    "game.moderation",
    "game.social",
    "game.races",
    "game.reviews",
    "game.play",
    "game.commands",
    "accounts",
    # Out of its layer's order, so that it hears each signal last: its lock is the last one taken.
    "events",
    "config",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "rest_framework",
    "knox",
    "corsheaders",
]

MIDDLEWARE = [
    "config.monitoring.monitoring",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.recognising_guests",
    "accounts.middleware.rolling_session",
    "frontend.departures.telling_departures",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.middleware.admitting_members",
    "common.api.middleware.stating_limits",
    "common.api.middleware.Refusals",
]

# How many requests one process works on at a time. Each may hold a database connection.
HTTP_THREADS = env.int("FREECELL_HTTP_THREADS", default=12)
# How long a page, or a figure, that is the same for everyone is reused.
SHARED_SECONDS = 1

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["frontend.templatetags.site", "frontend.templatetags.frame"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

TIME_ZONE = "UTC"
USE_I18N = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "arena.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    _database["ENGINE"] = "config.sqlite"
    _database["OPTIONS"] = {
        # A deferred transaction that reads and then writes fails at once if another wrote first.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["ENGINE"] = "config.postgresql"
    _database.setdefault("OPTIONS", {})
    _database["CONN_HEALTH_CHECKS"] = True
    # Behind a pooler, the next transaction may be on a session that lacks the cursor.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
# Requests and sockets use the database from fixed sets of threads, which keep their connections.
_database["CONN_MAX_AGE"] = None
DATABASES = {"default": _database}

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    "routes": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "routes",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    "pictures": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "pictures",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 60},
    },
}

# Static files: each release has its own address, so browsers may keep them for good.

# The Python files say how the static ones are packed.
RELEASE = fingerprint(BASE_DIR / "frontend", "static/**/*", "templates/**/*", "*.py")
STATIC_URL = f"/static/{RELEASE}/"
STATIC_ROOT = (
    platformdirs.user_cache_path("freecell-arena") / "static" / django.__version__ / RELEASE
)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
    )
]
LOGIN_URL = "/signin"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
# In a cookie, messages would outlast signing out, and reach every other app on the host.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
PASSWORD_RESET_TIMEOUT = int(timedelta(hours=24).total_seconds())
FLAG_COPIES = env.bool("FREECELL_FLAG_COPIES", default=True)
# A win that is faster than this, or than 40 such moves in all, waits for a moderator.
LEAST_MS_PER_MOVE = env.int("FREECELL_LEAST_MS_PER_MOVE", default=250)

# How long races wait

RACE_COUNTDOWN = timedelta(seconds=env.float("FREECELL_COUNTDOWN_SECONDS", default=5))
QUEUE_GATHERING = timedelta(seconds=env.float("FREECELL_GATHERING_SECONDS", default=3))
GHOSTS_AFTER = timedelta(seconds=env.float("FREECELL_GHOSTS_AFTER_SECONDS", default=10))
AWAY_AFTER = timedelta(seconds=env.float("FREECELL_AWAY_SECONDS", default=15))

# Mail, for confirming addresses and resetting passwords

EMAIL_URL = os.getenv("EMAIL_URL", "")
if EMAIL_URL:
    # To django-environ, `smtps` is STARTTLS. To mail providers, it is TLS from the first byte.
    vars().update(env.email_url_config(re.sub("^smtps:", "smtp+ssl:", EMAIL_URL)))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.getenv("FREECELL_EMAIL_FROM", "") or formataddr(
    (SITE_NAME, f"noreply@{punycode(urlsplit(PUBLIC_URL).hostname or 'localhost')}")
)

# API

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # Escaped, since an error may quote input that is not valid Unicode.
    "UNICODE_JSON": False,
    "EXCEPTION_HANDLER": "common.api.errors.handle_exception",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.policies.OneFormat",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "common.api.schema.EndpointSchema",
    "DEFAULT_THROTTLE_CLASSES": ["common.api.policies.GeneralLimit"],
}
SPECTACULAR_SETTINGS = {
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SCHEMA_PATH_PREFIX_TRIM": True,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
}
# Any site may call the API. Credentials are not allowed, so browsers keep cookies out of it.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "if-none-match"]
CORS_EXPOSE_HEADERS = [
    "etag",
    "retry-after",
    *(f"ratelimit-{part}" for part in ("limit", "remaining", "reset", "policy")),
]
LIMITS_ON = env.bool("FREECELL_LIMITS", default=True)
LIMIT_RATES = {
    name.removeprefix("FREECELL_LIMIT_"): rate.strip()
    for name, rate in env.ENVIRON.items()
    if name.startswith("FREECELL_LIMIT_") and rate
}
SOCKETS_PER_ADDRESS = env.int("FREECELL_SOCKETS_PER_ADDRESS", default=2000)
FRAMES_PER_SECOND = env.int("FREECELL_FRAMES_PER_SECOND", default=100)
KNOX_TOKEN_MODEL = "knox.AuthToken"
# A token lasts a year from its last use, as a session does.
REST_KNOX = {
    "TOKEN_TTL": timedelta(seconds=SESSION_COOKIE_AGE),
    "AUTO_REFRESH": True,
    "MIN_REFRESH_INTERVAL": timedelta(days=1).total_seconds(),
}

# Live pushes and background work

_REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 5}
CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    if EMBEDDED
    # The list-based Redis layer drops messages past its capacity, and times out when idle.
    else {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "freecell"},
    }
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
if REDIS_URL.startswith("rediss:"):
    # Unlike the other clients, Celery would take any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.03}
    if EMBEDDED
    # Sweepers redeliver lost work. Kombu's own way kills a worker that loses Redis in mid-task.
    else {"ack_emulation": False, **_REDIS_TIMEOUTS}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Celery would otherwise connect to the database anew for every task.
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = not EMBEDDED

# How many proven deals to keep ready for each rule set in use.
DEAL_POOL_SIZE = env.int("FREECELL_POOL_SIZE", default=10)

# Scheduled backups. Whoever has PostgreSQL may have their own, so there a folder must be named.

_backup_dir = os.getenv("FREECELL_BACKUP_DIR", "")
BACKUP_DIR = Path(_backup_dir or DATA_DIR / "backups").expanduser().resolve()
_backs_up = _backup_dir or _database["ENGINE"] == "config.sqlite"
BACKUP_EVERY = timedelta(hours=env.float("FREECELL_BACKUP_HOURS", default=24 if _backs_up else 0))
BACKUPS_KEPT = env.int("FREECELL_BACKUPS_KEPT", default=7)
BACKUP_WEEKS = env.int("FREECELL_BACKUP_WEEKS", default=4)

# Monitoring

METRICS_TOKEN = os.getenv("FREECELL_METRICS_TOKEN", "")

_LOG_FIELDS = "%(asctime)s %(levelname)s %(name)s: %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": _LOG_FIELDS},
        "json": {"class": "pythonjsonlogger.json.JsonFormatter", "format": _LOG_FIELDS},
    },
    "handlers": {
        "console": {
            "class": "config.logs.RedactingHandler",
            "formatter": os.getenv("FREECELL_LOG_FORMAT", "plain"),
        }
    },
    "root": {
        "handlers": ["console"],
        "level": os.getenv("FREECELL_LOG_LEVEL", "WARNING").upper(),
    },
    # Refused requests are the client's business, and no fault of the server.
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
