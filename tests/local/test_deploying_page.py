import re

import yaml

from tests.e2e.stack import CHECKOUT


def test_the_deploying_page_lists_exactly_the_settings_that_exist():
    read = set(re.findall(r'"(OKEY_\w+|\w+_URL)"', (CHECKOUT / "okeyserver/settings.py").read_text()))
    listed = set(re.findall(r"^\| `(OKEY_\w+|\w+_URL)[`<]", (CHECKOUT / "docs/deploying.md").read_text(), re.MULTILINE))
    assert listed == read


def test_under_compose_every_log_rotates_and_every_setting_can_be_given():
    services = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
    assert all({"max-size", "max-file"} <= set(service["logging"]["options"]) for service in services.values())
    assert services["postgres"]["shm_size"]
    for name in ("web", "worker", "reviewer", "scheduler"):
        assert services[name]["env_file"] == [{"path": ".env", "required": False}]
