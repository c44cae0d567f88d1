import pytest
from phones import browsing


@pytest.fixture(scope="module")
def chromium():
    with browsing() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()
