"""The group that an administrator puts moderators in."""

from collections.abc import Collection

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission


def let_moderators(app: AppConfig, codenames: Collection[str], using: str) -> None:
    """Gives the group some of an app's permissions. For a receiver of `post_migrate`."""
    # Django's own receiver may come later.
    create_permissions(app, verbosity=0, using=using)
    group, _created = Group.objects.using(using).get_or_create(name="Moderators")
    own = Permission.objects.using(using).filter(content_type__app_label=app.label)
    group.permissions.add(*own.filter(codename__in=codenames))
