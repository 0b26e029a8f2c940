from typing import Any

from django.core.exceptions import ValidationError
from unfold.forms import AuthenticationForm

from okeyserver.http.clients import address_of
from okeyserver.http.problems import Problem
from players.names import username_key
from players.passwords import guessing


class ThrottledLogin(AuthenticationForm):  # type: ignore[misc]
    """Wrong passwords here and at the API count against the same quotas."""

    def clean(self) -> Any:
        if self.errors:
            return self.cleaned_data
        try:
            with guessing(username_key(self.cleaned_data["username"]), address_of(self.request)):
                return super().clean()
        except Problem as problem:
            raise ValidationError(f"Too many wrong passwords. Try again in {problem.retry_after} seconds.") from None
