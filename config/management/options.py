"""Lets a command check its options with the form that the staff page uses."""

from collections.abc import Mapping
from typing import Any

from django.core.management import CommandError
from django.forms import Form


def checked(kind: type[Form], options: Mapping[str, Any]) -> dict[str, Any]:
    form = kind(options)
    if not form.is_valid():
        faults = (f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items())
        raise CommandError(" ".join(faults))
    return form.cleaned_data
