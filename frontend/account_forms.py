"""The forms of the account page. Each is named, says what it did, and calls one service."""

from typing import Any

from django import forms
from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.functional import cached_property

from accounts import emails, managing
from accounts.models import User
from accounts.names import NAME_HELP
from accounts.spelling import LONGEST_TYPED
from accounts.tokens import personal_tokens
from common.api.limits import Limit, spend


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, help_text=help_text, widget=widget, strip=False)


def name_input(autofocus: bool = False) -> forms.TextInput:
    habits = {"autocapitalize": "none", "autocomplete": "username", "dir": "auto"}
    return forms.TextInput({**habits, "autofocus": autofocus})


class NewPasswordForm(forms.Form):
    new_password = _password("New password", "new-password", "At least 8 characters.")
    repeated = _password("New password again", "new-password")

    def clean_repeated(self) -> str:
        repeated = self.cleaned_data["repeated"]
        if repeated != self.cleaned_data.get("new_password", repeated):
            raise ValidationError("The two passwords differ.")
        return repeated


class AccountForm(forms.Form):
    name: str
    done: str

    def __init__(self, request: HttpRequest, player: User) -> None:
        self.request, self.player = request, player
        # An account's page, left open after signing out, must not act on the browser's guest.
        is_stale = player.is_guest and "password" in request.POST
        super().__init__(
            request.POST if request.POST.get("form") == self.name and not is_stale else None,
            auto_id=f"{self.name}-%s",
            initial={
                "username": player.username,
                "email": player.unconfirmed_email or player.email,
            },
        )
        if player.is_guest:
            self.fields.pop("password", None)

    def submit(self) -> bool:
        """Makes the change, or leaves the reason among the form's errors."""
        if not self.is_valid():
            return False
        try:
            if "password" in self.fields:
                managing.confirm_password(self.request, self.player, self.cleaned_data["password"])
            self.apply(self.cleaned_data)
        except ValidationError as error:
            self.add_error(None, error)
        return not self.errors

    def apply(self, given: dict[str, Any]) -> None:
        raise NotImplementedError


class NameForm(AccountForm):
    name, done = "name", "Your name is changed, on every board."

    username = forms.CharField(
        label="New name",
        max_length=LONGEST_TYPED,
        widget=name_input(),
        help_text=f"{NAME_HELP} Your old name still leads to you for 30 days, "
        "and is then free for anyone to take.",
    )

    def apply(self, given: dict[str, Any]) -> None:
        spend(Limit.RENAMES, self.request)
        managing.rename(self.player, given["username"])


class EmailForm(AccountForm):
    name, done = "email", "Your email address is saved."

    email = forms.EmailField(
        label="Email address",
        required=False,
        max_length=254,
        help_text="Used only to reset your password. We send a link to confirm it. "
        "Leave it empty to have none.",
    )
    password = _password("Your password", "current-password")

    @property
    def waiting(self) -> str:
        meanwhile = f"goes to {self.player.email}" if self.player.email else "cannot be sent"
        return f"{self.player.unconfirmed_email} is not confirmed yet, so a reset {meanwhile}."

    def apply(self, given: dict[str, Any]) -> None:
        try:
            emails.change_email(self.request, self.player, given["email"])
        except emails.MailFailedError as failure:
            raise ValidationError({"email": failure.message}) from None
        if not (waiting := self.player.unconfirmed_email):
            return
        if emails.can_send_mail():
            self.done = (
                f"Open the link that we sent to {waiting}, within {emails.LINK_HOURS} hours."
            )
        else:
            self.done = f"This server sends no email, so {waiting} cannot be confirmed for now."


class PasswordForm(AccountForm, NewPasswordForm):
    name, done = "password", "Your password is changed, and you are signed out everywhere else."

    password = _password("Present password", "current-password")
    revoke_tokens = forms.BooleanField(
        required=False, initial=True, template_name="account/revoke_tokens.html"
    )
    field_order = ["password"]

    @cached_property
    def token_count(self) -> int:
        return personal_tokens(self.player).count()

    def apply(self, given: dict[str, Any]) -> None:
        revoked = managing.change_password(
            self.player, given["new_password"], revoke_tokens=given["revoke_tokens"]
        )
        update_session_auth_hash(self.request, self.player)
        if revoked:
            self.done += f" {revoked} API token{pluralize(revoked, ' is,s are')} revoked."
        elif kept := self.token_count:
            self.done += f" {kept} API token{pluralize(kept, ' still works,s still work')}."


class BotForm(AccountForm):
    name, done = "bot", "This account is now a bot."

    password = _password("Your password", "current-password")

    def apply(self, given: dict[str, Any]) -> None:
        managing.declare_bot(self.player)


class DeletionForm(AccountForm):
    name, done = "deletion", "Your name, games and results are deleted."

    password = _password("Your password", "current-password")

    def apply(self, given: dict[str, Any]) -> None:
        managing.delete_player(self.player)
        logout(self.request)


def forms_for(request: HttpRequest, player: User) -> dict[str, AccountForm]:
    accounts_only = () if player.is_guest else (NameForm, EmailForm, PasswordForm, BotForm)
    return {form.name: form(request, player) for form in (*accounts_only, DeletionForm)}
