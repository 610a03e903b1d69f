import pytest

from metrics_classes.database import Database
from tests.classes.course import Course


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    is_file = request.param == "sqlite"
    return str(tmp_path / "data" / "classes.sqlite") if is_file else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(address):
    yield (opened := Database(address))
    opened.engine.dispose()


@pytest.fixture
def course(database):
    return Course(database)
