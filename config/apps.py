from importlib import import_module

from django.apps import AppConfig


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Makes ours the app that tasks are sent through.
        import_module("config.celery")
