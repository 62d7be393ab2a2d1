from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


class Environment(environ.Env):
    """Names the variable that it cannot read."""

    def get_value(self, var: str, *args: Any, **options: Any) -> Any:
        try:
            return super().get_value(var, *args, **options)
        except ValueError:
            fault = f"{var} is {self.ENVIRON[var]!r}. Give a number, or unset it for the default."
            raise ImproperlyConfigured(fault) from None
