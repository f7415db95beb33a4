import pytest
from web import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), tmp_path_factory.getbasetemp()) as server:
        yield server


@pytest.fixture
def run(page, site):
    """Runs the body of an async function in a page, with `tilereel` and the values in scope."""
    page.goto(site.home)

    def evaluate(body, **values):
        start = 'const tilereel = await import("/package/src/index.js");'
        return page.evaluate(f"async ({{{', '.join(values)}}}) => {{ {start} {body} }}", values)

    return evaluate
