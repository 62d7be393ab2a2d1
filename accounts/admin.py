from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from knox import admin as knox_admin

from accounts.confirming import Question, ask, is_confirmed
from accounts.emails import LINK_HOURS
from accounts.former_names import note_rename, require_not_held
from accounts.managing import announce_name, delete_player, set_banned
from accounts.models import NAME_TAKEN, User
from accounts.name_columns import keys_of
from accounts.resets import reset_link
from accounts.spelling import name_key

# Its page makes tokens for any player, past the rules in `accounts.tokens`.
admin.site.unregister(knox_admin.models.AuthToken)

_BANNING = Question(
    "Ban these players?",
    "They are shut out, and all their results are hidden, until the ban is lifted.",
    "Yes, ban them",
)


class _RespectingOtherNames(ModelForm[User]):
    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if (name := self.cleaned_data.get("username")) and name != self.instance.username:
            keys = keys_of(name)
            others = User.objects.exclude(pk=self.instance.pk)
            if others.filter(Q(**keys, _connector=Q.OR)).exists():
                raise ValidationError({"username": NAME_TAKEN})
            require_not_held(name, self.instance.pk)
            self.instance.name_key, self.instance.skeleton = keys["name_key"], keys["skeleton"]
        return cleaned


class _AddForm(_RespectingOtherNames, AdminUserCreationForm[User]):
    pass


class _ChangeForm(_RespectingOtherNames, UserChangeForm[User]):
    pass


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    add_form, form = _AddForm, _ChangeForm
    list_display = ("username", "is_guest", "is_bot", "is_active", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_bot", "is_active", "is_staff")
    search_fields = ("username", "email", "=public_id", "=former_names__name")
    ordering = ("-date_joined",)
    # A ban goes through its action, which also puts the boards right.
    readonly_fields = ("public_id", "is_guest", "is_bot", "is_active", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "public_id", "password", "email", "is_guest", "is_bot")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    actions = ("ban", "lift_ban", "make_reset_links")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(fate=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, has_repeats = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(name_key__contains=name_key(search_term)), has_repeats

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would read and list every move of every game, holding SQLite's write lock."""
        names = [f"{player}, with all their games and results" for player in objs]
        return names, {"users": len(names)}, set(), []

    def save_model(
        self, request: HttpRequest, obj: User, form: ModelForm[Any], change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            note_rename(obj.pk, form.initial["username"], obj.username)
            transaction.on_commit(lambda: announce_name(obj))

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in queryset:
            delete_player(player)

    @admin.action(description="Ban these players", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        players = list(queryset.filter(is_active=True, is_staff=False))
        if players and not is_confirmed(request):
            return ask(self, request, _BANNING, players)
        for player in players:
            set_banned(player, True)
            self.log_change(request, player, "Banned.")
        self.message_user(request, f"Players banned: {len(players)}. Staff are never banned.")
        return None

    @admin.action(description="Lift these players' bans", permissions=["change"])
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        players = list(queryset.filter(is_active=False))
        for player in players:
            set_banned(player, False)
            self.log_change(request, player, "Ban lifted.")
        self.message_user(request, f"Bans lifted: {len(players)}.")

    @admin.action(description="Make links to reset their passwords", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in queryset:
            if player.is_guest or not player.is_active:
                self.message_user(request, f"{player} cannot sign in, so gets no link.", "warning")
            else:
                link = request.build_absolute_uri(reset_link(player))
                self.log_change(request, player, "Made a link to reset the password.")
                self.message_user(request, f"For {player}, good for {LINK_HOURS} hours: {link}")
