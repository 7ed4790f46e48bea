from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from trailboss.ops import caches, databases, environment, time_zones

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret("TRAILBOSS_SECRET_KEY") or environment.secret_key(DATA_FOLDER)
DEBUG = environment.flag("TRAILBOSS_DEBUG")

# The address that goes into invitations and reset links.
SITE_ADDRESS = environment.address("TRAILBOSS_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts("TRAILBOSS_HOSTS")]
if SITE_ADDRESS:
    ALLOWED_HOSTS.append(environment.host_of(SITE_ADDRESS))
    CSRF_TRUSTED_ORIGINS = [SITE_ADDRESS]
# `serve --lan` fills these in: its port, and the address that `--address` prefers.
LAN_PORT = 0
LAN_ADDRESS = ""

# Trailboss speaks no TLS itself, so an https address means that a reverse proxy stands before it.
HTTPS = SITE_ADDRESS.startswith("https:")
PROXIES = environment.networks("TRAILBOSS_PROXY")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(SITE_ADDRESS).netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# Only if asked for, since it binds other sites under the same name, and is slow to take back.
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.flag("TRAILBOSS_HSTS_PRELOAD")

SIGN_UP = environment.choice("TRAILBOSS_SIGN_UP", "open", "invitation", "closed")

TEMPLATE_SLOTS = "campaigns.slots.SLOTS"
SEAT_FUNCTION = "campaigns.club.seats.seat_for"
# Reverses the map's edits for the journal, which lies below the map and cannot import it.
MAP_UNDO_MODULE = "campaigns.map.undoing"
INVITATION_FUNCTION = "campaigns.club.invitations.is_invitation"
MAINTENANCE_TASKS = {"Clearing away a killed import": "campaigns.files.archives.pending.sweep"}
# Whether an import gets a process of its own. `serve` turns it on: other servers may not allow it.
IMPORT_WORKER = False

INSTALLED_APPS = [
    "campaigns",
    "posses",
    "rules",
    "trailboss",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "trailboss.web.middleware.all_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "trailboss.web.db_errors.middleware.DatabaseErrors",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "trailboss.web.middleware.page_requests",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "trailboss.urls"
WSGI_APPLICATION = "trailboss.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "trailboss.templatetags.pages",
                "rules.templatetags.game",
                "rules.templatetags.rule_links",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "trailboss.accounts.access.sign_up_policy",
            ],
        },
    }
]
FORM_RENDERER = "trailboss.web.forms.Renderer"
# Above the 5 MB that a pasted sheet may be, so that its form can say so.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
# Above the largest upload, a 100 MB archive, so that its form can say so.
LARGEST_REQUEST = 110 * 2**20

DATABASES = {"default": databases.sqlite(DATA_FOLDER / databases.SQLITE_NAME)}
if url := environment.text("DATABASE_URL"):
    # Only `move_to_postgresql` opens the second, which is its copy of the SQLite site.
    DATABASES = {
        "default": databases.postgresql(url),
        "old": databases.sqlite(DATA_FOLDER / ".moving" / databases.SQLITE_NAME),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "trailboss.User"
AUTHENTICATION_BACKENDS = [
    "trailboss.accounts.lockouts.Backend",
    # Sessions name this one, so replacing it would sign everybody out.
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A club may meet once a month, and nobody wants to sign in at the table.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "trailboss.web.views.stale_form"

# The pair is locked: a club shares an address, and a stranger must not lock a name everywhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "next", "csrfmiddlewaretoken"]
AXES_USERNAME_CALLABLE = "trailboss.accounts.lockouts.name_tried"
AXES_CLIENT_IP_CALLABLE = "trailboss.accounts.limits.address_of"
AXES_LOCKOUT_CALLABLE = "trailboss.accounts.signing_in.locked_out"

EMAIL_HOST = environment.text("TRAILBOSS_EMAIL_HOST")
EMAIL_PORT = environment.whole_number("TRAILBOSS_EMAIL_PORT", 587)
EMAIL_HOST_USER = environment.text("TRAILBOSS_EMAIL_USER")
EMAIL_HOST_PASSWORD = environment.text("TRAILBOSS_EMAIL_PASSWORD")
# Port 465 speaks TLS from the start, and the others turn to it with STARTTLS.
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = environment.flag("TRAILBOSS_EMAIL_TLS", default=True) and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("TRAILBOSS_EMAIL_FROM", "trailboss@localhost")

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [_ASSETS / "static"]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # In files, so that every server and `audit` see the same.
    "figures": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_FOLDER / "cache",
        "VERSION": caches.code_changed_at(_PACKAGE.parent),
        "TIMEOUT": timedelta(days=1).total_seconds(),
    },
}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "trailboss.ops.assets.Storage"},
}
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = time_zones.host_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "trailboss.ops.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
