"""The dashboard's page for changing one's own password, which keeps to the same rules as the API's route."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy
from unfold.forms import AdminOwnPasswordChangeForm

from okeyserver.http.clients import address_of
from okeyserver.http.problems import Problem
from players import passwords


class _Form(AdminOwnPasswordChangeForm):  # type: ignore[misc]
    def clean_old_password(self) -> Any:
        """It is checked as the change is made, where a wrong one is counted."""
        return self.cleaned_data["old_password"]

    def save(self) -> None:
        """Django would write the whole row back, and sign no device out."""


class _View(PasswordChangeView):
    form_class = _Form
    success_url = reverse_lazy("admin:password_change_done")

    def form_valid(self, form: Any) -> HttpResponse:
        typed = form.cleaned_data
        try:
            passwords.change(form.user, typed["old_password"], typed["new_password1"], address_of(self.request))
        except Problem as problem:
            form.add_error("new_password1" if problem.field == "new_password" else "old_password", problem.detail)
            return self.form_invalid(form)
        return super().form_valid(form)


def change_password(request: HttpRequest) -> Any:
    return _View.as_view(extra_context=admin.site.each_context(request))(request)
