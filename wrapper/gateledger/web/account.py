"""Signing in and out, and setting a password."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gateledger import passwords
from gateledger.problem import Problem
from gateledger.web.visit import Visit

# Each hash takes 64 MiB, so a flood of attempts queues here instead of filling memory.
_hashing = ThreadPoolExecutor(2, "argon2")
# A download's address is that of its page, with a suffix.
_DOWNLOAD = re.compile(r"(?P<page>[^?]+)(?P<suffix>\.csv|\.json)(?P<query>\?.*|)")


async def sign_in_form(visit: Visit) -> Response:
    return await visit.render("login.html", next=_own_path(visit.request.query_params.get("next", "")))


async def sign_in(visit: Visit) -> Response:
    form = await visit.read_form(signed_in=False)
    name, address, then = form.get("name", ""), _address(visit), _own_path(form.get("next", ""))
    try:
        hashed = await _as_stored(visit, name, form.get("password", ""))
        session = await visit.value("select gateledger_app.sign_in(%s, %s, %s)", name, hashed, address)
        if session is None:
            raise HTTPException(401, "The name or the password is wrong.")
    except HTTPException as refusal:
        return await visit.render("login.html", refusal.status_code, error=refusal.detail, next=then)
    # A browser that is sent straight to a download stays on the form.
    if download := _DOWNLOAD.fullmatch(then):
        page, said = download["page"] + download["query"], "You are signed in, and your download is starting."
        return visit.redirect(page, session=session, said=said, download=download["suffix"])
    return visit.redirect(then, session=session)


async def sign_out(visit: Visit) -> Response:
    # The checked Origin is enough here, so that a tab from an earlier sign-in can sign out too.
    if visit.token:
        await visit.value("select gateledger_app.sign_out(%s)", visit.token)
    return visit.redirect("/login", session="")


async def password_form(visit: Visit) -> Response:
    return await visit.render("password.html", name=await _link_holder(visit), shortest=passwords.SHORTEST)


async def set_password(visit: Visit) -> Response:
    await visit.read_form(signed_in=False)
    try:
        recipe, hashed = await _new_password(visit)
    except Problem as problem:
        name = await _link_holder(visit)
        return await visit.render("password.html", 422, name=name, shortest=passwords.SHORTEST, error=str(problem))

    session = await visit.once(
        "gateledger_app.sign_in(gateledger_app.set_password(%s, %s, %s), %s, %s)",
        *(visit.request.path_params["link"], recipe, hashed, hashed, _address(visit)),
    )
    return visit.redirect("/", session=session, said="Your password is set, and you are signed in.")


async def change_form(visit: Visit) -> Response:
    return await visit.render("password.html", shortest=passwords.SHORTEST, **await visit.data("viewer(%s)"))


async def change_password(visit: Visit) -> Response:
    form = await visit.read_form()
    # When the form is sent again, its first sending has ended the sign-in that could say whose it is.
    name = form.get("name") or (await visit.data("viewer(%s)"))["viewer"]["name"]
    try:
        recipe, hashed = await _new_password(visit)
        present = await _as_stored(visit, name, form.get("present", ""))
        call = "gateledger_app.change_password(%s, %s, %s, %s)"
        if (session := await visit.act(call, present, recipe, hashed, _address(visit))) is None:
            raise Problem("The present password is wrong.")
    except Problem as problem:
        page = await visit.data("viewer(%s)")
        return await visit.render("password.html", 422, shortest=passwords.SHORTEST, error=str(problem), **page)
    said = "Your password is changed, and you are signed out everywhere else."
    return visit.redirect("/", session=session, said=said)


async def _new_password(visit: Visit) -> tuple[str, bytes]:
    """The recipe and hash for the password that the form holds twice."""
    password = visit.form.get("password", "")
    passwords.check_new(password)
    if password != visit.form.get("again", password):
        raise Problem("The two passwords differ.")
    recipe = passwords.new_recipe()
    return json.dumps(recipe), await _derive(password, recipe)


async def _as_stored(visit: Visit, name: str, password: str) -> bytes:
    recipe = await visit.value("select gateledger_app.password_recipe(%s, %s)", name, _address(visit))
    # An unknown name is hashed too, so that the time taken does not tell.
    return await _derive(password, recipe or passwords.new_recipe())


async def _link_holder(visit: Visit) -> str:
    return str(await visit.value("select gateledger_app.link_holder(%s)", visit.request.path_params["link"]))


async def _derive(password: str, recipe: passwords.Recipe) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_hashing, passwords.derive, password, recipe)


def _address(visit: Visit) -> str:
    return visit.request.client.host if visit.request.client else ""


def _own_path(path: str) -> str:
    """Where to go after signing in: never another site."""
    return path if re.fullmatch(r"/[a-z][!-~]*", path) else "/"
