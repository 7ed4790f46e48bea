from pathlib import Path
from urllib.parse import urlsplit

from trailboss import databases, environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = environment.flag("TRAILBOSS_DEBUG")

# The address that goes into invitations and reset links. `serve --lan` fills it in.
SITE_ADDRESS = environment.address("TRAILBOSS_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_ADDRESS:
    ALLOWED_HOSTS.append(urlsplit(SITE_ADDRESS).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_ADDRESS]

SEAT_FUNCTION = "campaigns.seats.seat_for"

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
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "trailboss.setbacks.middleware.Setbacks",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "trailboss.middleware.page_headers",
    "trailboss.middleware.htmx_sign_in",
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
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "trailboss.forms.Renderer"

DATABASES = {
    "default": databases.postgresql(url)
    if (url := environment.text("DATABASE_URL"))
    else databases.sqlite(DATA_FOLDER / databases.SQLITE_NAME)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "trailboss.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A club may meet once a month, and nobody wants to sign in at the table.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "trailboss.views.stale_form"

EMAIL_HOST = environment.text("TRAILBOSS_EMAIL_HOST")
EMAIL_PORT = environment.whole_number("TRAILBOSS_EMAIL_PORT", 587)
EMAIL_HOST_USER = environment.text("TRAILBOSS_EMAIL_USER")
EMAIL_HOST_PASSWORD = environment.text("TRAILBOSS_EMAIL_PASSWORD")
EMAIL_USE_TLS = environment.flag("TRAILBOSS_EMAIL_TLS", default=True)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("TRAILBOSS_EMAIL_FROM", "trailboss@localhost")

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "trailboss.assets.Storage"},
}
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
