import pytest
from django.core.exceptions import ImproperlyConfigured

from okeyserver.server_urls import django_database, redis_url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://okey@%2Fvar%2Frun%2FMy%20Sockets/okey", {"HOST": "/var/run/My Sockets", "NAME": "okey"}),
        ("postgresql:///okey?host=%2Ftmp%2Fa&port=5433", {"HOST": "/tmp/a", "PORT": "5433"}),
        ("postgres://a%40b:p%2Fs+s@[::1]:6/c+d", {"USER": "a@b", "PASSWORD": "p/s+s", "HOST": "::1", "NAME": "c+d"}),
        (" PostgreSQL://okey:p@s:s#?%zz@db/okey\n", {"PASSWORD": "p@s:s#?%zz", "HOST": "db"}),
        (
            "postgresql://a:1,b:2/okey?sslmode=require",
            {"HOST": "a,b", "PORT": "1,2", "OPTIONS": {"sslmode": "require"}},
        ),
    ],
)
def test_django_reads_a_database_url_as_libpq_does(url, expected):
    read = django_database(url)
    assert {name: read[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("read", "url", "words"),
    [
        (django_database, "mysql://okey:hunter2@db/okey", "must look like"),
        (django_database, "postgresql://okey:hunter2@db/okey?ssl_mode=require", "unknown option, ssl_mode"),
        (django_database, "postgresql://db/okey?password=hunter2%zz", "Percent-encode"),
        (redis_url, "http://:hunter2@cache", "must look like"),
        (redis_url, "redis://:hunter2/x@cache", "Percent-encode"),
        (redis_url, "redis://:hunter2@cache?pasword=hunter2", "pasword"),
        (redis_url, "redis://:hunter2@cache?db=first", "db"),
        (redis_url, "redis://:hunter2@cache?ssl_cert_reqs=none", "ssl_cert_reqs"),
        (redis_url, "redis://:hunter2@cache?decode_responses=1", "decode_responses"),
    ],
)
def test_a_slip_is_named_without_the_password(read, url, words):
    with pytest.raises(ImproperlyConfigured, match=words) as slip:
        read(url)
    assert "hunter2" not in str(slip.value)
