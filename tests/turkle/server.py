"""A Turkle with one batch and three workers. Arguments: a folder with template.html and tasks.csv, and a port."""

import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

folder, port = Path(sys.argv[1]), sys.argv[2]
contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
processors = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "turkle.utils.turkle_vars",
]
settings.configure(
    DEBUG=True,
    SECRET_KEY="only-for-this-test",
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    USE_TZ=True,
    LOGIN_REDIRECT_URL="/",
    TURKLE_EMAIL_ENABLED=False,
    TURKLE_AUTO_ACCEPT_DEFAULT=False,
    TURKLE_TEMPLATE_LIMIT=64,
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}},
    INSTALLED_APPS=["turkle", *(f"django.contrib.{app}" for app in contrib), "guardian", "djaa_list_filter2"],
    AUTHENTICATION_BACKENDS=["django.contrib.auth.backends.ModelBackend", "guardian.backends.ObjectPermissionBackend"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": processors},
        }
    ],
)
django.setup()


def set_up():
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.urls import include, path
    from turkle.models import Batch, Project

    urls = [path("", include("turkle.urls")), path("", include("django.contrib.auth.urls"))]
    globals()["urlpatterns"] = [*urls, path("admin/", admin.site.urls)]
    call_command("migrate", verbosity=0)
    owner = User.objects.create_superuser("requester", password="requester")
    for name in ["w1", "w2", "w3"]:
        User.objects.create_user(name, password=name)
    project = Project(name="Speeches", html_template=(folder / "template.html").read_text(), created_by=owner)
    project.clean()
    project.save()
    batch = Batch.objects.create(project=project, name="Pilot", assignments_per_task=3, created_by=owner)
    with (folder / "tasks.csv").open(newline="") as tasks:
        batch.create_tasks_from_csv(tasks)


set_up()
call_command("runserver", f"127.0.0.1:{port}", use_reloader=False)
