"""Settings that all tests share."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def untrained_parsers():
    """Hypothesis cannot draw their corpora from inside another of its tests."""
    from tiny_models import GRAPHS, scrambled

    for framework in GRAPHS:
        scrambled(framework, 0)
