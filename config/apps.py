from importlib import import_module

from django.apps import AppConfig
from django.core import checks


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from common.api.limits import check_rates
        from config.site_checks import check_site

        checks.register(check_rates)
        checks.register(check_site)
        # Makes ours the app that tasks are sent through.
        import_module("config.celery")
