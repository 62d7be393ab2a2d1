"""Signing up, in and out. A guest's games are never lost through any of it."""

from hashlib import sha256
from typing import Any

from django import forms
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from accounts.guest_cookies import drop_guest_cookie
from accounts.models import User
from accounts.names import NAME_HELP
from accounts.services import sign_up
from accounts.sessions import joining_guest, keeping_guest_games, player_of
from accounts.spelling import LONGEST_TYPED
from common import server_time
from common.api.counters import counters
from common.api.limits import Limit, spend
from frontend.account_forms import name_input
from operations.invitations import NotInvitedError, may_sign_up

_RESENDING_SECONDS = 600


def _new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, widget=widget, strip=False)


class SignUpForm(forms.Form):
    username = forms.CharField(
        label="Name",
        max_length=LONGEST_TYPED,
        help_text=f"Shown on the leaderboards. {NAME_HELP}",
        widget=name_input(autofocus=True),
    )
    password = _new_password("Password", "At least 8 characters.")
    # With no email address there is no reset, so a typing slip would lose the account.
    repeated = _new_password("Password again")

    def clean_repeated(self) -> str:
        repeated = self.cleaned_data["repeated"]
        if repeated != self.cleaned_data.get("password", repeated):
            raise ValidationError("The two passwords differ.")
        return repeated


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Name", widget=name_input(autofocus=True))
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "The name or the password is wrong.",
    }


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SignUpView(auth.RedirectURLMixin, FormView[SignUpForm]):
    template_name = "accounts/sign_up.html"
    form_class = SignUpForm
    next_page = "/"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # A form that comes back with a fault is shown again.
        is_welcome = self.request.method == "POST" or may_sign_up(
            self._invitation, server_time.now()
        )
        return super().get_context_data(
            next=self.get_redirect_url(), is_welcome=is_welcome, **kwargs
        )

    @property
    def _invitation(self) -> str:
        return self.request.GET.get("invitation", "")

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        spend(Limit.SIGN_UPS, self.request)
        username, password = form.cleaned_data["username"], form.cleaned_data["password"]
        guest = joining_guest(self.request)
        try:
            account = self._sign_up_once(username, password, guest)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        login(self.request, account)
        if guest == account:
            drop_guest_cookie(self.request)
        return super().form_valid(form)

    def _sign_up_once(self, username: str, password: str, guest: User | None) -> User:
        """The same form again, from a browser that lost the first answer, gets the same account."""
        # Each page has a token of its own, which tells it from another person's.
        page = self.request.POST.get("csrfmiddlewaretoken", "")
        key = sha256(f"{page} {username}".encode()).hexdigest()
        is_resent = page and counters().add_one(f"SIGN_UP_FORM:{key}", _RESENDING_SECONDS).uses > 1
        try:
            return sign_up(username, password, guest, self._invitation)
        except (ValidationError, NotInvitedError):
            if is_resent and (
                made := authenticate(self.request, username=username, password=password)
            ):
                return made
            raise


class SignOutView(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # No page offers a guest this. A second click must not end the guest who has just come back.
        if (player := player_of(request)) and player.is_guest:
            return HttpResponseRedirect(self.get_success_url())
        return super().post(request, *args, **kwargs)


sign_in = keeping_guest_games(
    auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)
)
sign_out = SignOutView.as_view()
