"""What the dashboard's lists and pages share."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from games.engine.moves import Refusal
from games.staff.actions import MAX_REASON
from okeyserver.http.problems import Problem
from players.models import Player


class _ActionForm(forms.Form):
    reason = forms.CharField(max_length=MAX_REASON, required=False)
    name = forms.CharField(max_length=200, required=False)


def staff_of(request: HttpRequest) -> Player:
    return cast("Player", request.user)


def number_in(request: HttpRequest, name: str, otherwise: int) -> int:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else otherwise


def choice_filter(
    name: str, choices: Mapping[str, Mapping[str, Any]], labels: Mapping[str, str] | None = None
) -> type[admin.SimpleListFilter]:
    """A filter whose choices are each a set of lookups. Django's own would scan the table for its values."""

    class Choice(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(choice, labels[choice] if labels else choice.capitalize()) for choice in choices]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**choices.get(self.value() or "", {}))

    return Choice


class ReadOnlyList(ModelAdmin):  # type: ignore[misc]
    """Django's list, and none of its forms."""

    actions = None
    list_max_show_all = 0
    list_per_page = 50
    search_fields = ("pk",)  # Only makes Django draw the box: `matching` does the search.
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def matching(self, typed: str) -> Q:
        """The rows that a search finds."""
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset.filter(self.matching(search_term)) if search_term.strip() else queryset, False

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, and `?racks__icontains=R5` would give a hand away."""
        return any(lookup == choice.parameter_name for choice in self.list_filter)

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *_: object) -> Any:
        """Counts only far enough to know whether another page follows."""
        paginator = InfinitePaginator(queryset, per_page)
        paginator.count = queryset.values("pk")[: number_in(request, "p", 1) * per_page + 1].count()
        return paginator

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.changelist_view, "changelist")]

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        guarded: Callable[..., HttpResponse] = self.admin_site.admin_view(view)
        return path(pattern, guarded, name=f"{self.opts.app_label}_{self.opts.model_name}_{name}")


class ListWithPages(ReadOnlyList):
    """Each row has a page, from the template okey/MODEL.html, with buttons for staff actions."""

    def about(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """The page's own context."""
        raise NotImplementedError

    def act(self, staff: Any, target: str, action: str, form: dict[str, str]) -> str | None:
        """Does the action, and says what was done; None if there is no such action."""
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<id:object_id>/change/", self._page, "change"),
            self.route("<id:object_id>/<slug:action>/", require_POST(self._action), "act"),
        ]

    def _page(self, request: HttpRequest, object_id: str) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            messages.warning(request, f"There is no {self.opts.verbose_name} with the id {object_id}.")
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        context = {"opts": self.opts, "original": row, "title": str(row), "max_reason": MAX_REASON}
        context |= self.admin_site.each_context(request) | self.about(request, row)
        return TemplateResponse(request, f"admin/okey/{self.opts.model_name}.html", context)

    def _action(self, request: HttpRequest, object_id: str, action: str) -> HttpResponse:
        form = _ActionForm(request.POST)
        try:
            if not form.is_valid():
                messages.error(request, " ".join(f"{name}: {said[0]}" for name, said in form.errors.items()))
            elif done := self.act(request.user, object_id, action, form.cleaned_data):
                messages.success(request, done)
            else:
                raise Http404
        except (Problem, Refusal) as refusal:
            messages.error(request, refusal.detail)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", object_id)
