import pytest

from backstory.language.inflection import root_of


@pytest.mark.parametrize(
    "forms",
    [
        "bury buries buried burying",
        "rob robs robbed robbing",
        "steal stole stolen stealing",
        "confess confessed confesses",
        "save saved saves saving",
        "die died dying",
        "pay paid paying",
    ],
)
def test_a_verbs_forms_share_a_root(forms):
    assert len(set(map(root_of, forms.split()))) == 1
    assert root_of(forms.split()[0]) not in map(root_of, ["burn", "buy", "sold", "sailed"])
