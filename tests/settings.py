import atexit
import os
import shutil
import tempfile

# Tests never touch the real data folder, and each process has its own.
os.environ["TRAILBOSS_DATA"] = tempfile.mkdtemp(prefix="trailboss-test-")
atexit.register(shutil.rmtree, os.environ["TRAILBOSS_DATA"], ignore_errors=True)
# Playwright runs an event loop in the thread of the test.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from trailboss.settings import *  # noqa: E402, F403
from trailboss.settings import DATA_FOLDER, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads cannot race for a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Named for this process, so that runs can share a PostgreSQL.
    DATABASES["default"]["TEST"] = {"NAME": f"trailboss_test_{os.getpid()}"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
