import re

from tests.e2e.stack import CHECKOUT


def test_the_deploying_page_lists_exactly_the_settings_that_exist():
    read = set(re.findall(r'"(OKEY_\w+|\w+_URL)"', (CHECKOUT / "okeyserver/settings.py").read_text()))
    listed = set(re.findall(r"^\| `(OKEY_\w+|\w+_URL)[`<]", (CHECKOUT / "docs/deploying.md").read_text(), re.MULTILINE))
    assert listed == read
