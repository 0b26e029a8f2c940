"""Django's settings, read from the environment. docs/deploying.md describes each variable."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from corsheaders.defaults import default_headers
from django.core.exceptions import ImproperlyConfigured

from okeyserver import environment as env
from okeyserver.logs import logging_config
from okeyserver.server_urls import django_database, mail_server, redis_url

PACKAGE = Path(__file__).parent

SECRET_KEY = env.text("OKEY_SECRET_KEY", "")
ALLOWED_HOSTS = env.text("OKEY_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
REDIS_URL = redis_url(env.text("REDIS_URL", ""))
OKEY_REDIS_PREFIX = env.text("OKEY_REDIS_PREFIX", "okey:")
OKEY_RATE_LIMITS = env.switch("OKEY_RATE_LIMITS", True)
OKEY_QUOTAS = env.counts("OKEY_QUOTA_", minimum=1)
OKEY_REGISTRATION = env.choice("OKEY_REGISTRATION", "open", "closed")
OKEY_NOTICE = env.message("OKEY_NOTICE", longest=1000)
OKEY_TERMS_URL = env.link("OKEY_TERMS_URL")
OKEY_IDLE_GUEST_DAYS = min(env.count("OKEY_IDLE_GUEST_DAYS", 30, minimum=1), 36_500)
OKEY_PROXIES = env.count("OKEY_PROXIES", 0, minimum=0)
OKEY_METRICS_TOKEN = env.text("OKEY_METRICS_TOKEN", "")
OKEY_WEBHOOKS_TO_LOOPBACK = env.switch("OKEY_WEBHOOKS_TO_LOOPBACK", False)
OKEY_WEB_THREADS = env.count("OKEY_WEB_THREADS", 4, minimum=1)
OKEY_DB_PREPARE = env.switch("OKEY_DB_PREPARE", True)
OKEY_PLAY_THREADS = env.count("OKEY_PLAY_THREADS", 6, minimum=1)
# Makes the move of the bot on turn, and says whether it did. Through this, `games` needs to know no bot.
OKEY_BOT_MOVE = "bots.moving.make_move"

DATABASES: dict[str, Any] = {}
if _database_url := env.text("DATABASE_URL", ""):
    # Each thread keeps its connection. Threads are few and fixed, and unlike a pool this fails at once when
    # PostgreSQL is down and recovers at once when it is back.
    DATABASES["default"] = django_database(_database_url) | {
        "ENGINE": "okeyserver.infra.postgresql",
        "CONN_MAX_AGE": None,
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        # These notice a machine that vanished while we were waiting for its answer.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "server_side_binding": True,
    } | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

OKEY_APPS = ["okeyserver", "players", "games", "bots"]
INSTALLED_APPS = [
    "unfold",
    "django.contrib.admin",
    # Before `auth`, so that its `changepassword` takes the place of Django's.
    "players",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    *(app for app in OKEY_APPS if app != "players"),
]
# In a web process, okeyserver.http.shortcut stands in for this list on the way to the API.
MIDDLEWARE = [
    "okeyserver.http.middleware.observe",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "okeyserver.http.middleware.Conventions",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "okeyserver.urls"
APPEND_SLASH = False
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["players.templatetags.names"],
        },
    }
]
STATIC_URL = "/static/"
# The pages use the client library. A wheel has it among the static files, and a checkout in a folder of its own.
_LIBRARY = PACKAGE.parent / "clients/javascript/client"
STATICFILES_DIRS = [("okey/client", _LIBRARY)] if _LIBRARY.is_dir() else []
WHITENOISE_USE_FINDERS = True
TIME_ZONE = "UTC"
# Only refusals are translated, by okeyserver.http.languages.
USE_I18N = False
LOGIN_REDIRECT_URL = "/admin/"
LOGGING = logging_config(env.text("OKEY_LOG_LEVEL", "INFO").upper())

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["players.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 86_400

# Links in e-mails start with this. A request's Host header is whatever its sender likes.
OKEY_PUBLIC_URL = env.site("OKEY_PUBLIC_URL")
OKEY_EMAIL_URL = env.text("OKEY_EMAIL_URL", "")
if OKEY_EMAIL_URL:
    if not OKEY_PUBLIC_URL:
        raise ImproperlyConfigured("OKEY_EMAIL_URL needs OKEY_PUBLIC_URL, the address at which players open the pages.")
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = mail_server(
        OKEY_EMAIL_URL
    )
    DEFAULT_FROM_EMAIL = env.sender("OKEY_EMAIL_FROM", f"Okey <okey@{urlsplit(OKEY_PUBLIC_URL).hostname}>")
# Some mail servers hold their greeting back for six seconds, to shake off spammers.
EMAIL_TIMEOUT = 10

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = env.switch("OKEY_HTTPS", True)
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
SECURE_HSTS_SECONDS = 31_536_000 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Django asks for `preload`, but that lets anyone have the domain built into browsers, which takes months to undo.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if OKEY_PROXIES else None

# The API takes bearer tokens and never a cookie, so any origin may call it.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|healthz|readyz|oauth/token|oauth/revoke|\.well-known/)"
CORS_ALLOW_HEADERS = [
    *default_headers,
    "accept-language",
    "cache-control",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
]
CORS_EXPOSE_HEADERS = ["etag", "idempotent-replayed", "location", "retry-after", "www-authenticate", "x-request-id"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.auth.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "okeyserver.http.schema.OperationSchema",
    "EXCEPTION_HANDLER": "okeyserver.http.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
# In the order that a client needs them.
_TAGS = (
    "players",
    "games",
    "tables",
    "play",
    "events",
    "people",
    "apps",
    "reference",
    "analysis",
    "replays",
    "tournaments",
    "statistics",
    "staff",
)
SPECTACULAR_SETTINGS = {
    "TITLE": "Okey server",
    "DESCRIPTION": "Play Okey, follow games live, and read replays and statistics. Ignore fields and event types "
    "that you do not know. Every refusal is an RFC 9457 problem with a stable `code`.",
    "VERSION": "1",
    "TAGS": [{"name": tag} for tag in _TAGS],
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": ["players.api.schema.describe_apps"],
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

UNFOLD = {
    "SITE_TITLE": "Okey",
    "SITE_HEADER": "Okey",
    "SITE_SUBHEADER": "Dashboard",
    "SITE_ICON": f"{STATIC_URL}okey/images/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}okey/images/icon.svg"}],
    "STYLES": [f"{STATIC_URL}dashboard/dashboard.css", f"{STATIC_URL}dashboard/frame.css"],
    "DASHBOARD_CALLBACK": "games.admin.front.front_page",
    "COLORS": {
        "primary": {
            str(weight): f"oklch({98 - weight / 13:.0f}% {min(0.12, weight / 2500)} 160)"
            for weight in (50, *range(100, 1000, 100), 950)
        }
    },
    "SIDEBAR": {
        "navigation": [
            {
                "items": [
                    {"title": "Overview", "icon": "monitoring", "link": "/admin/"},
                    {"title": "Games", "icon": "table_restaurant", "link": "/admin/games/game/"},
                    {"title": "Tournaments", "icon": "trophy", "link": "/admin/games/tournament/"},
                    {"title": "Players", "icon": "group", "link": "/admin/players/player/"},
                    {"title": "Reports", "icon": "flag", "link": "/admin/games/report/"},
                    {"title": "Audit log", "icon": "history", "link": "/admin/games/staffaction/"},
                ]
            }
        ]
    },
}
