"""Getting an account back, with a real worker and a mail server that wants STARTTLS and a password."""

import ssl

import pytest
from aiosmtpd.smtp import AuthResult
from playwright.sync_api import expect

from tests.e2e.browser.conftest import PHONE
from tests.e2e.browser.visitor import PASSWORD, Visitor
from tests.e2e.certificates import certificate_for
from tests.e2e.stack import Stack, eventually
from tests.mail import MailServer, links_in

NEW = "bir bardak daha alayım"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"okey", b"p@ss/word"), handled=False)


@pytest.fixture
def mailing(tmp_path):
    certificate, key = certificate_for("IP:127.0.0.1", tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    with MailServer(tls_context=tls, require_starttls=True, auth_required=True, authenticator=check_login) as mail:
        stack = Stack(env={"OKEY_EMAIL_URL": f"smtp://okey:p%40ss%2Fword@127.0.0.1:{mail.port}"})
        stack.settings |= {"OKEY_PUBLIC_URL": stack.url, "SSL_CERT_FILE": str(certificate)}
        with stack:
            yield stack, mail


def looks_right(visitor):
    assert visitor.fits_the_screen()
    visitor.is_accessible()


def test_an_address_is_confirmed_and_a_link_sent_to_it_sets_a_new_password(browser, mailing):
    stack, mail = mailing
    ayla = Visitor(browser.new_page(base_url=stack.url, locale="tr-TR", **PHONE), stack.url, "Ayla").register()
    page = ayla.page

    def open_mailed_link():
        eventually(lambda: mail.received, what="an e-mail")
        page.goto(*links_in(mail.received.pop()))

    page.goto("/#/account")
    ayla.button("Adres ekle").tap()
    page.get_by_label("E-posta adresi").fill("Ayla@example.com ")
    page.get_by_label("Parola", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    ayla.sees("ayla@example.com adresini doğrulamak için")
    looks_right(ayla)
    open_mailed_link()
    ayla.button("Adresi doğrula").tap()
    ayla.sees("Adres doğrulandı")

    page.evaluate("localStorage.clear()")
    page.goto("/")
    ayla.button("Giriş yap").tap()
    page.get_by_role("link", name="Parolamı unuttum").tap()
    page.get_by_label("E-posta adresi").fill("ayla@example.com")
    page.keyboard.press("Enter")
    ayla.sees("bağlantı yolda")
    looks_right(ayla)
    open_mailed_link()
    ayla.sees("Yeni bir parola seç", "h1")
    expect(page.get_by_label("Kullanıcı adı")).to_have_value(ayla.username)
    page.get_by_label("Yeni parola").fill(NEW)
    looks_right(ayla)
    page.keyboard.press("Enter")
    ayla.sees(ayla.username, "dialog[open]")
    looks_right(ayla)
    ayla.button("Kaydettim").tap()
    expect(ayla.button("Ayla")).to_be_visible()
    assert ayla.client.get("/me").status_code == 401
    assert (ayla.errors, mail.received) == ([], [])
    assert "example.com" not in stack.output()


def test_a_code_outlives_a_reload_and_lets_its_owner_back_in_even_if_the_answer_is_lost(visit, proxy):
    ayla, guest = visit("Ayla").register(), visit("Misafir", proxied=True)
    ayla.page.goto("/#/account")
    ayla.button("Make a new code").click()
    ayla.page.get_by_label("Password", exact=True).fill(PASSWORD)
    ayla.page.keyboard.press("Enter")
    shown = ayla.page.get_by_label("Recovery code", exact=True)
    code = shown.input_value()
    ayla.page.reload()
    expect(shown).to_have_value(code)
    looks_right(ayla)
    ayla.button("I have saved it").click()
    ayla.page.wait_for_function("code => !JSON.stringify([localStorage, sessionStorage]).includes(code)", arg=code)
    expect(ayla.button("Add an address")).to_have_count(0)

    page, game = guest.page, guest.create(seats=["me", "open", "open", "open"])
    page.goto("/#/recover")
    page.get_by_label("Username").fill(ayla.username)
    page.get_by_label("Recovery code").fill("not the code")
    page.get_by_label("New password").fill(NEW)
    page.keyboard.press("Enter")
    guest.sees("the recovery code is wrong", "form .refusal")
    expect(guest.button("Misafir")).to_be_visible()
    page.get_by_label("Recovery code").fill(code.lower())
    proxy.fail("/auth/recover", "drop answer")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    next_code = page.get_by_label("Recovery code", exact=True).input_value()
    ayla.keep(guest.api("POST", "/auth/recover", username=ayla.username, code=next_code, password=PASSWORD))
    assert ayla.api("GET", f"/games/{game['id']}")["seats"][0]["player"]["id"] == ayla.id
