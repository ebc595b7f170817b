"""Mail, sent to an SMTP server of the test's own."""

from datetime import timedelta
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from django.utils import timezone

from league.config.celery import app
from league.config.workers import SECONDS_BETWEEN, Task
from league.models import OutgoingMail, Role
from league.services.backups import write_backup
from league.services.mail import post_mail
from tests.support.factories import member_of

HANG_UP = ""


class Conversation(StreamRequestHandler):
    def handle(self):
        post = self.server
        post.calls += 1
        reply = post.greeting
        while reply != HANG_UP:
            self.wfile.write(f"{reply}\r\n".encode())
            line = self.rfile.readline().decode()
            verb, reply = line[:4].upper(), "250 fine" if line else HANG_UP
            if verb == "RCPT":
                address = line.partition("<")[2].partition(">")[0]
                reply = post.replies.get(address, reply)
            elif verb == "DATA":
                self.wfile.write(b"354 go on\r\n")
                list(iter(self.rfile.readline, b".\r\n"))
                post.delivered.append(address)


@pytest.fixture
def post(settings):
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.daemon_threads = True
        server.greeting, server.replies, server.delivered, server.calls = "220 hello", {}, [], 0
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def readers(club):
    return [member_of(club, Role.MEMBER) for _reader in range(3)]


@pytest.fixture
def later(monkeypatch):
    """Time passes, and beat's task comes by."""
    assert Task.SEND_MAIL in SECONDS_BETWEEN

    def wait(**time):
        then = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: then)
        app.tasks[Task.SEND_MAIL]()

    app.loader.import_default_modules()
    return wait


def test_a_refused_address_costs_the_others_nothing(club, readers, post, caplog):
    gone, *others = readers
    post.replies[gone.email] = f"550 no {gone.email} here"

    post_mail(club, readers, "Your turn", "Move.")

    assert post.delivered == [user.email for user in others]
    assert not OutgoingMail.objects.exists()
    assert f"account {gone.pk} was refused: SMTPRecipientsRefused 550" in caplog.text
    assert gone.email not in caplog.text


@pytest.mark.parametrize("reply", ["451 try later", HANG_UP])
def test_a_mail_that_was_put_off_comes_later_and_once(club, readers, post, later, reply):
    first, second, third = (user.email for user in readers)
    post.replies[first] = reply
    post_mail(club, readers, "Your turn", "Move.")
    post.replies.clear()

    later(minutes=1)
    assert post.delivered == [second, third]
    later(minutes=2)
    later(minutes=60)
    assert post.delivered == [second, third, first]


def test_a_server_that_is_away_is_asked_once_for_all_that_waits(club, readers, post, later):
    post.greeting = "421 not now"
    post_mail(club, readers, "Your turn", "Move.")
    later(seconds=30)
    assert (post.calls, post.delivered) == (1, [])

    post.greeting = "220 hello"
    later(minutes=2)

    assert post.delivered == [user.email for user in readers]


def test_a_reminder_that_is_out_of_date_is_dropped(club, readers, post, later, caplog):
    post.greeting = HANG_UP
    post_mail(club, readers, "Your turn", "Move.")
    post.greeting = "220 hello"

    later(hours=7)

    assert (post.delivered, OutgoingMail.objects.count()) == ([], 0)
    assert "dropped" in caplog.text


def test_waiting_mail_is_also_dropped_once_mail_is_switched_off(
    club, readers, post, later, settings
):
    post.greeting = HANG_UP
    post_mail(club, readers, "Your turn", "Move.")
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

    later(hours=5)
    assert OutgoingMail.objects.count() == len(readers)
    later(hours=2)
    assert not OutgoingMail.objects.exists()


def test_a_backup_holds_no_mail_that_a_restore_would_send_again(club, readers, post, tmp_path):
    post.greeting = HANG_UP
    post_mail(club, readers, "Your turn", "Move.")

    tables = write_backup(tmp_path / "site.zip").tables

    assert (OutgoingMail.objects.count(), tables["outgoingmail"].rows) == (len(readers), 0)
