import pytest

from backstory.llm.context_size import find_context_tokens


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"max_model_len": 8192}, 8192),
        ({"context_length": 200_000}, 200_000),
        ({"meta": {"n_ctx": 4096, "n_ctx_train": 65_536}}, 4096),
        ({"owned_by": "library"}, 4096),
        ({"owned_by": "system"}, None),
        ({"context_length": "large"}, None),
    ],
)
def test_the_context_size_is_that_of_the_named_model(fields, expected):
    listing = {"data": [{"id": "other", "max_model_len": 1}, {"id": "ours", **fields}]}
    assert find_context_tokens(listing, "ours") == expected


def test_the_setting_replaces_an_assumed_size_and_only_lowers_a_reported_one():
    entries = [{"id": "ours", "owned_by": "library"}, {"id": "ours", "max_model_len": 8192}]
    assert [find_context_tokens({"data": [entry]}, "ours", 16_384) for entry in entries] == [16_384, 8192]
