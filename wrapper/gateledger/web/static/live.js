// Keeps a page current. It asks /pulse for a mark, and when that changes it merges in a fresh copy of the page.
// All markup comes from the server's templates: nothing here makes an element out of text.

import { showLocalTimes } from "./pages.js";

const EVERY = 1000, EVERY_WHILE_HIDDEN = 15000, EVERY_FOR_THE_COUNT = 5000, STALE_AFTER = 30000, SETTLING = 700;
const CONTROLS = "a, button, input, select, summary, label";
// What was said once, on arrival, and is in no later copy.
const SAID_ONCE = ".news, .awaits, .alert[autofocus], .unsent";

const main = document.querySelector("main");
const pulseAddress = new URL(document.getElementById("pulse").href);
const copyAddress = document.getElementById("copy")?.href ?? location.href;
const isLive = "mark" in main.dataset;
let mark = main.dataset.mark, drawnAt = Date.now(), pointer = null, timer = null, failures = 0;
let revisionRead = revisionShown();

// Merging

/** What two nodes share when one may stand for the other. A tick has its value in this, so it never changes hands. */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const given = (name) => node.getAttribute(name);
  if (node.matches(SAID_ONCE)) return "said once";
  if (given("id")) return `${node.nodeName}#${given("id")}`;
  const value = node.matches("[type=checkbox], [type=radio], option, button") ? given("value") : null;
  return JSON.stringify([node.nodeName, node.classList[0], given("name"), given("type"), given("action"), value]);
}

function merge(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!old.matches("textarea, noscript, [name=form_id], [name=like_digest]") && !old.isEqualNode(fresh)) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open" || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    mergeChildren(old, fresh);
  }
}

function mergeChildren(old, fresh) {
  const unused = new Map();
  for (const node of old.childNodes) unused.set(identity(node), [...(unused.get(identity(node)) ?? []), node]);
  const pairs = [...fresh.childNodes].map((node) => [unused.get(identity(node))?.shift(), node]);
  const kept = new Set([...unused.values()].flat().filter(keepsItsPlace));
  for (const node of [...unused.values()].flat()) if (!kept.has(node)) node.remove();

  let place = old.firstChild;
  for (const [known, node] of pairs) {
    // An element that is moved loses its focus, so it is the text between elements that gives way.
    const givesWay = (other) => kept.has(other) || (known instanceof Element && other instanceof Text);
    while (place && givesWay(place)) place = place.nextSibling;
    if (known) merge(known, node);
    if (known === place && known) place = place.nextSibling;
    else old.insertBefore(known ?? node, place);
  }
}

/** A row that has left the inbox stays, marked, for as long as it is ticked or pointed at. */
function keepsItsPlace(node) {
  if (node.matches?.(".inbox > li") && (node.contains(pointedAt()) || node.querySelector(":checked"))) {
    node.classList.add("gone");
    return true;
  }
  return node.matches?.(SAID_ONCE);
}

// Keeping still

function pointedAt() {
  return pointer && document.elementFromPoint(pointer.clientX, pointer.clientY);
}

function placeOf(element) {
  const { top, left } = element.getBoundingClientRect();
  return `${Math.round(top)} ${Math.round(left)}`;
}

/** Makes a change, and scrolls so that what the person points at, or else is working in, stays where it was. */
function keepingStill(change) {
  const focused = document.activeElement, focusedRow = focused.closest(".story li");
  const held = [pointedAt(), focused].find((element) => element !== main && main.contains(element));
  const anchors = [];
  for (let element = held; element && element !== main; element = element.parentElement) {
    anchors.push([element, element.getBoundingClientRect().top]);
  }
  const places = new Map([...main.querySelectorAll(CONTROLS)].map((control) => [control, placeOf(control)]));

  change();

  // A call that has just been folded away is another element with the same id.
  const successor = (element) => (element.isConnected ? element : document.getElementById(element.id));
  const [anchor, top] = anchors.map(([element, top]) => [successor(element), top]).find(([element]) => element) ?? [];
  if (anchor) {
    const fold = anchor.closest(".fold .rows")?.closest("details");
    if (fold) fold.open = true;
    scrollWithRoom(anchor.getBoundingClientRect().top - top);
  }
  if (focused !== document.activeElement) {
    (focused.isConnected ? focused : focusedRow && successor(focusedRow)?.querySelector("a"))?.focus({ preventScroll: true });
  }
  for (const control of main.querySelectorAll(CONTROLS)) {
    const { top, bottom } = control.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight && places.get(control) !== placeOf(control)) {
      control.animate({ pointerEvents: ["none", "none"] }, SETTLING);
    }
  }
}

/** Where the page is too short to scroll so far, it gets a margin, until the pointer leaves. */
function scrollWithRoom(distance) {
  if (Math.abs(distance) < 1) return;
  const gap = parseFloat(main.style.marginTop) || 0, wanted = scrollY + distance - gap;
  main.style.marginTop = `${Math.max(-wanted, 0)}px`;
  document.body.style.minHeight = `${Math.max(wanted, 0) + innerHeight}px`;
  scrollTo(scrollX, Math.max(wanted, 0));
}

// A thread's form

function revisionShown() {
  return main.querySelector("[name=revision_id]")?.value;
}

/** A call that was revised while it was on the screen cannot be answered until the person says that they have seen so. */
function guardRevision() {
  const notice = document.getElementById("revised");
  if (!notice) return;
  notice.hidden = revisionShown() === revisionRead;
  for (const button of notice.closest("form").querySelectorAll("button[name]")) button.disabled = !notice.hidden;
}

function typedMessages() {
  return [...main.querySelectorAll("[name=message]")].filter((field) => field.value);
}

function keepUnsent(field) {
  const unsent = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
  unsent.querySelector("textarea").value = field.value;
  (main.querySelector("#outcome > .card") ?? main).append(unsent);
}

// Asking

async function ask(address) {
  const options = { headers: { "Gateledger-Copy": "1" }, redirect: "error", signal: AbortSignal.timeout(STALE_AFTER) };
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return response;
}

async function redraw() {
  const copy = new DOMParser().parseFromString(await (await ask(copyAddress)).text(), "text/html");
  const fresh = copy.querySelector("main");
  for (const said of fresh.querySelectorAll(SAID_ONCE)) said.remove();
  // This parser runs no script, so it takes what is meant for browsers without one.
  for (const fallback of fresh.querySelectorAll("noscript")) fallback.replaceChildren();
  showLocalTimes(fresh);

  keepingStill(() => {
    const typed = typedMessages();
    mergeChildren(main, fresh);
    typed.filter((field) => !field.isConnected).forEach(keepUnsent);
    guardRevision();
  });
  mark = fresh.dataset.mark;
  drawnAt = Date.now();
}

function showCount(waiting) {
  const count = waiting < 1000 ? String(waiting) : "999+", badge = document.querySelector(".masthead .count");
  document.title = (waiting ? `(${count}) ` : "") + document.title.replace(/^\([\d+]+\) /, "");
  badge.hidden = !waiting;
  badge.firstChild.textContent = count;
}

async function look() {
  const pulse = await (await ask(pulseAddress)).json();
  showCount(pulse.waiting);
  if (!isLive || document.hidden) return;
  if (pulse.next && !typedMessages().length) {
    location.assign(new URL(`reviews/${pulse.next}/arrival${location.search}`, pulseAddress));
    await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
  } else if (pulse.mark !== mark || Date.now() - drawnAt > STALE_AFTER) {
    await redraw();
  }
}

async function lookAndWait() {
  const began = Date.now();
  timer = null;
  try {
    await look();
    failures = 0;
  } catch {
    failures += 1;
  }
  if (isLive) document.getElementById("offline").hidden = failures < 3;
  // A server that is slow, or failing, is asked less.
  wait(Math.min(Math.max(2 * (Date.now() - began), failures * EVERY), EVERY_WHILE_HIDDEN));
}

function wait(atLeast) {
  const usual = document.hidden ? EVERY_WHILE_HIDDEN : isLive ? EVERY : EVERY_FOR_THE_COUNT;
  timer = setTimeout(lookAndWait, Math.max(usual, atLeast));
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || timer === null) return;
  clearTimeout(timer);
  lookAndWait();
});
document.addEventListener("pointermove", (event) => (pointer = event.pointerType === "touch" ? null : event));
document.documentElement.addEventListener("pointerleave", (event) => {
  pointer = null;
  if (event.pointerType !== "touch") main.style.marginTop = document.body.style.minHeight = "";
});
main.addEventListener("click", (event) => {
  if (!event.target.closest("#revised button")) return;
  revisionRead = revisionShown();
  keepingStill(guardRevision);
});
wait(0);
