"""A real SMTP server on loopback, which keeps what it is sent."""

import re
from contextlib import suppress
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from okeyserver.infra import outbox
from okeyserver.local.address import free_port
from okeyserver.models import Job
from tests.client import PASSWORD, ok


class MailServer:
    def __init__(self, **options):
        self.port = free_port("127.0.0.1", 0)
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received, self.refusal = [], None
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="mail.test", **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusal:
            return f"{self.refusal} <{address}> is refused"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        assert envelope.rcpt_tos == [message["To"]]
        self.received.append(message)
        return "250 OK"

    def collect(self):
        """Does the worker's jobs in this process, and takes out what has arrived."""
        for job in Job.objects.order_by("pk"):
            with suppress(outbox.NotYet):
                outbox.run(job.pk)
        arrived, self.received = self.received, []
        return arrived


def links_in(message):
    return re.findall(r"https?://\S+", message.get_content())


def token_in(message):
    (link,) = links_in(message)
    return link.rpartition("/")[2]


def give_address(player, email, mail):
    ok(player.send("PUT", "/me/email", {"email": email, "password": PASSWORD}))
    ok(player.post("/auth/confirm-email", {"token": token_in(*mail.collect())}), 204)
