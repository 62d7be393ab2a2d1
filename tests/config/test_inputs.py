"""However much is wrong with a request, refusing it is cheap and the answer is short."""

import pytest
from django.urls import get_resolver
from rest_framework import serializers

from common.api.inputs import Input

ZEROS = [0] * 250_000


@pytest.fixture
def refuse(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("Keeper"))

    def refuse(path, **body):
        answer = client.post(f"/api/v1{path}", body, content_type="application/json")
        assert answer.status_code == 400
        assert len(answer.content) < 5000
        return answer.json()["error"]

    return refuse


def test_a_long_list_is_refused_for_its_length(refuse):
    assert refuse("/submissions", deal=1, actions=ZEROS)["fields"] == {
        "actions": ["Ensure this field has no more than 5000 elements."]
    }


def test_only_the_first_faults_are_listed(refuse):
    error = refuse("/submissions", deal=1, actions=[{}] * 5000)
    assert list(error["fields"]) == [f"actions.{index}.action" for index in range(20)]
    assert error["message"].endswith("Only the first 20 faults are listed.")


def test_a_long_value_is_not_quoted_whole(refuse):
    assert list(refuse("/games", mode=ZEROS)["fields"]) == ["mode"]


def test_a_board_is_counted_before_it_is_read(refuse):
    assert refuse("/submissions", board={"columns": ZEROS})["code"] == "wrong_column_count"


def inputs(base=Input):
    for subclass in base.__subclasses__():
        yield subclass
        yield from inputs(subclass)


def test_every_list_has_a_limit_that_comes_before_its_items():
    assert get_resolver().url_patterns  # Which imports every input.
    lists = [
        (kind, name, field)
        for kind in inputs()
        for name, field in kind().fields.items()
        if isinstance(field, serializers.ListField | serializers.ListSerializer)
    ]
    assert lists
    for kind, name, field in lists:
        given = kind(data={name: [None] * (field.max_length + 1)})
        assert not given.is_valid()
        assert [fault.code for fault in given.errors[name]] == ["max_length"]
