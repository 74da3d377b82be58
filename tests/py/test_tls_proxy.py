"""The pages in a browser, behind a real nginx that ends TLS on loopback."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from support.browser import PASSWORD, follow, next_page, press
from support.reviewing import PHONE, Agent
from support.servers import eventually, serving

pytest_plugins = ["support.browser"]

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {
    listen 127.0.0.1:%d ssl;
    ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    location %s/ { proxy_pass %s; }
  }
}
"""


@contextmanager
def nginx(folder, port, prefix, upstream):
    """With nginx's defaults, which pass on neither the host nor the scheme."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "nginx is not on PATH. make test installs it."
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(["openssl", *certificate.split(), *files], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(CONFIGURATION % (port, prefix, upstream))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            yield
        finally:
            process.terminate()


@pytest.mark.slow
@pytest.mark.parametrize(("prefix", "strip"), [("", ""), ("/gate", ""), ("/tools/gate", "/")])
def test_the_main_paths_work_behind_tls_and_without_javascript(db, key, chromium, tmp_path, prefix, strip):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public_url = f"https://127.0.0.1:{port}{prefix}"
    options = {"ignore_https_errors": True, "java_script_enabled": False, "viewport": PHONE}
    with (
        serving(db, public_url=public_url) as upstream,
        nginx(tmp_path, port, prefix, upstream + strip),
        httpx.Client(base_url=public_url, headers={"X-API-Key": key}, verify=False, timeout=60) as http,
        chromium.new_context(**options) as context,
    ):
        agent, page = Agent(http), context.new_page()
        failures = []
        page.on("response", lambda response: response.status < 400 or failures.append(response.url))
        thread = agent.ask("Refund order 7")
        assert agent.poll(thread)["review_url"] == f"{public_url}/reviews/{thread}"
        page.goto(f"{public_url}/password/{db.value('select gateledger.add_person(%s)', 'ann')}")
        page.get_by_label("New password").fill(PASSWORD)
        page.get_by_label("Once more").fill(PASSWORD)
        with next_page(page):
            page.keyboard.press("Enter")
        expect(page.locator(".news")).to_contain_text("Your password is set")
        page.goto(f"{public_url}/reviews/")
        follow(page.get_by_role("link", name="Refund order 7"))
        press(page, "Approve")
        expect(page.get_by_role("status")).to_have_text("You approved “Refund order 7”.")
        agent.spend(thread)
        cookies = {(cookie["name"].split("-")[0], cookie["path"], cookie["secure"]) for cookie in context.cookies()}
        assert cookies == {("__Secure", prefix, True) if prefix else ("__Host", "/", True)}

        press(page, "Sign out")
        expect(page.locator("h1")).to_have_text("Sign in")
        page.goto(f"{public_url}/reviews/{thread}.json")
        page.get_by_label("Name").fill("ann")
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        assert download.value.suggested_filename == f"{thread}.json"
        expect(page.locator("h1")).to_have_text("Refund order 7")
        assert failures == []
