from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from tests.visitor import Visitor


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
def test_a_page_shows_one_moment_though_a_write_lands_between_its_queries(club, reds):
    def buy():
        with closing(connection):
            reds.buy_mount("Ada", "fin", "Sail")

    def interrupt(execute, sql, *more):
        result = execute(sql, *more)
        if "posses_member" in sql and pending:
            with ThreadPoolExecutor() as pool:
                pool.submit(pending.pop()).result()
        return result

    owner, pending = Visitor(club.owner), [buy]
    before = owner.get(reds.url).text
    with connection.execute_wrapper(interrupt):
        assert owner.get(reds.url).text == before
    assert "Sail" in owner.get(reds.url).text
