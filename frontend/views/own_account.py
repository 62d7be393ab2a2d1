"""The account page, and getting back into an account whose password is lost."""

from contextlib import suppress
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import emails, resets
from accounts.models import User
from accounts.sessions import keeping_guest_games, player_of
from frontend.account_forms import NewPasswordForm, forms_for


class ForgottenForm(forms.Form):
    email = forms.EmailField(
        label="Email address", max_length=254, widget=forms.EmailInput({"autofocus": True})
    )


@sensitive_post_parameters()
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    offered = forms_for(request, cast(User, request.user))
    for form in offered.values():
        if form.submit():
            if not request.user.is_authenticated:
                return render(request, "account/deleted.html", {"done": form.done})
            messages.success(request, form.done)
            # Without a fragment of its own, a redirect keeps the form's, and hides the message.
            return redirect(reverse("account", fragment="top"))
    context = {"forms": offered, "can_send_mail": emails.can_send_mail()}
    return render(request, "account/account.html", context)


@never_cache
def confirm_email(request: HttpRequest, code: str) -> HttpResponse:
    player = player_of(request)
    if player is None or player.is_guest:
        return redirect_to_login(request.path)
    if request.method == "POST":
        with suppress(ValidationError):
            email = emails.confirm_email(player, code).email
            messages.success(request, f"Confirmed. A password reset now goes to {email}.")
            return redirect("account")
        if player.email and not player.unconfirmed_email:
            return redirect("account")  # The second half of a double click.
    works = emails.confirms(code, player)
    status = 200 if works else 404
    return render(request, "account/confirm_email.html", {"works": works}, status=status)


def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if sent := form.is_valid():
        resets.mail_reset_links(request, form.cleaned_data["email"])
    context = {"form": form, "sent": sent, "can_send_mail": emails.can_send_mail()}
    return render(request, "account/forgotten.html", context | {"hours": emails.LINK_HOURS})


@sensitive_post_parameters()
@never_cache
@keeping_guest_games
def reset_password(request: HttpRequest, code: str) -> HttpResponse:
    owner, form = resets.account_to_reset(code), NewPasswordForm(request.POST or None)
    if owner and form.is_valid():
        try:
            login(request, resets.reset_password(code, form.cleaned_data["new_password"]))
        except ValidationError as error:
            form.add_error("new_password", error.messages)
        else:
            messages.success(
                request, "Your password is changed, and every other session and API token is ended."
            )
            return redirect("account")
    context = {"owner": owner, "form": form}
    return render(request, "account/reset.html", context, status=200 if owner else 404)
