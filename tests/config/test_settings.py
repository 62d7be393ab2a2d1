"""Settings that the libraries which read them would take for something else."""

import subprocess
import sys

import pytest

from tests.support.processes import ROOT, Process, free_port, is_listening
from tests.support.programs import require_program
from tests.support.servers import service_env


def printed(folder, code, **env):
    done = subprocess.run(
        [sys.executable, "-c", f"from django.conf import settings\n{code}"],
        env=service_env(folder, **env),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_secret_may_start_with_a_dollar(tmp_path):
    code = "print(settings.SECRET_KEY, settings.METRICS_TOKEN)"
    assert printed(tmp_path, code, SECRET_KEY="$k3y", FREECELL_METRICS_TOKEN="$HOME") == [
        "$k3y",
        "$HOME",
    ]


@pytest.mark.parametrize(
    ("url", "from_the_start", "on_request"),
    [("smtps://me:pw@host:465", "True", "False"), ("smtp+tls://me:pw@host:587", "False", "True")],
)
def test_each_kind_of_mail_server_gets_its_kind_of_tls(tmp_path, url, from_the_start, on_request):
    code = "print(settings.EMAIL_USE_SSL, settings.EMAIL_USE_TLS)"
    assert printed(tmp_path, code, EMAIL_URL=url) == [from_the_start, on_request]


CONNECT = """
import traceback
from config.celery import app
from common.shared_redis import shared_redis
try:
    print(app.connection_for_write().default_channel.client.ping())
except Exception as error:
    print("refused" if "CERTIFICATE_VERIFY_FAILED" in traceback.format_exc() else repr(error))
print(shared_redis().attempt(lambda redis: redis.ping()) or "refused")
"""


def test_redis_over_tls_is_believed_only_with_its_own_certificate(tmp_path):
    port, key, certificate = free_port(), tmp_path / "key", tmp_path / "certificate"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run(
        [require_program("openssl"), *request.split(), *names], check=True, capture_output=True
    )
    options = f"--port 0 --tls-port {port} --bind 127.0.0.1 --tls-auth-clients no"
    files = ["--tls-key-file", key, "--tls-cert-file", certificate]
    redis = Process(
        [require_program("redis-server"), *options.split(), *files],
        log=tmp_path / "redis.log",
        is_ready=lambda _: is_listening(port),
        cwd=tmp_path,
    ).start()
    trusting = f"?ssl_ca_certs={certificate}"
    try:
        for host, query, outcome in (
            ("localhost", "", "refused"),
            ("127.0.0.1", trusting, "refused"),
            ("localhost", trusting, "True"),
        ):
            url = f"rediss://{host}:{port}/0{query}"
            assert printed(tmp_path, CONNECT, REDIS_URL=url) == [outcome] * 2, url
    finally:
        redis.kill()
