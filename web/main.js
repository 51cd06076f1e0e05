// Wiring: events in, the page drawn, and what is remembered between visits.

import { account } from "./account.js";
import { drawChat } from "./chat.js";
import { button, byId, fill, h } from "./dom.js";
import { home } from "./home.js";
import { connect, send } from "./line.js";
import { askForRecords, records } from "./records.js";
import { queue, room } from "./room.js";
import { drawRound, onKey } from "./round.js";
import { apply, choices, state } from "./state.js";
import { browserLanguage, LANGUAGES, language, loadLanguage, say } from "./text.js";

/** Bots answer at once, which is too fast to follow. One lap of them takes about this long. */
const BOT_LAP = 1800;
const BOT_PAUSE = 650;
const LESSON_PAUSE = 1800;
const SPOKEN = "move end chat hint hurry lesson waiting joined left away back rematch".split(" ");
const TOASTED = ["error", "idle", "stopping", "deleted", "undeleted"];

/**
 * A browser may refuse storage. Then the page remembers only until it is closed.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string | undefined>}
 */
function storage(name) {
  try {
    return window[name];
  } catch {
    return {};
  }
}
/** The seat is the tab's own, so that two tabs never fight over it. */
const tab = storage("sessionStorage");
const device = storage("localStorage");

/** @type {Told[]} */
const inbox = [];
let toastTimer = 0;

/** @param {Told} event */
async function hear(event) {
  if (inbox.push(event) > 1) return;
  for (; inbox.length > 0; inbox.shift()) {
    const [next] = inbox;
    const pause = document.hidden || inbox.length > 50 ? 0 : pauseBefore(next);
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    apply(next);
    remember(next);
    respond(next);
    if (next.message && SPOKEN.includes(next.type)) speak(next.message);
    if (TOASTED.includes(next.type) && !isExpected(next)) toast(next.message);
    if (next.type !== "here") draw();
  }
}

/** @param {Told} event */
function pauseBefore(event) {
  const round = state.table?.round;
  if (event.type === "lesson" && round?.end && round.code === state.table?.code)
    return LESSON_PAUSE;
  if (event.type !== "move" || !round?.players[event.seat].bot) return 0;
  return Math.min(BOT_PAUSE, BOT_LAP / round.players.filter((player) => player.bot).length);
}

/**
 * Another tab may have this guest's name.
 * @param {Told} event
 */
const isExpected = (event) =>
  event.type === "error" &&
  (event.reason === "no_link" || (event.code === "name_taken" && !state.panel));

/** @param {Told} event */
function remember(event) {
  if ((event.type === "table" || event.type === "start") && event.resume) {
    tab.seat = device.seat = event.resume;
  } else if (event.type === "dismissed" || (event.type === "error" && event.code === "bad_token")) {
    if (device.seat === tab.seat && event.reason !== "displaced") delete device.seat;
    delete tab.seat;
    state.table = null;
  }
  if (event.type === "table" || event.type === "start")
    tab.watching = event.resume ? "" : event.code;
  if (event.type === "dismissed" || event.type === "waiting") delete tab.watching;
  if (event.type === "registered" || event.type === "new_key") device.login = state.key?.line;
  if (event.type === "welcome" && state.panel) {
    if (event.registered && typedLogin) device.login = typedLogin;
    if (!event.registered && !/^[A-Z][a-z]+-\d{2,}$/.test(event.name)) device.name = event.name;
  }
  const isRefused = event.type === "error" && event.code === "bad_login" && !state.panel;
  if (event.type === "logged_out" || event.type === "deleted" || isRefused) {
    delete device.login;
    delete device.name;
  }
}

/**
 * Asks for what an event makes the page need.
 * @param {Told} event
 */
function respond(event) {
  if (event.type === "hello") greet();
  if (event.type === "table" && event.resume) send("qr");
  if (event.type === "welcome" && event.lang !== language()) send(`lang ${language()}`);
  if (event.type === "dismissed") send("tables");
  if (event.type === "dismissed" && event.reason !== "left") toast(event.message.split("\n")[0]);
  if (event.type === "error" && event.reason === "paused" && !isBack) setTimeout(comeBack, 1000);
  if (event.type === "table" || event.type === "start") isBack = true;
}

let isBack = false;
let typedLogin = "";

function greet() {
  send(`lang ${language()}`);
  comeBack();
  if (device.name && !device.login && !tab.seat) send(`name ${device.name}`);
  followLink();
  // After the link: logging in first could return to some older seat.
  if (device.login) send(device.login);
  send("name");
  send("tables");
}

function comeBack() {
  isBack = !tab.seat;
  if (tab.seat) send(`resume ${tab.seat}`);
  else state.table = null;
  if (!tab.seat && tab.watching) send(`watch ${tab.watching}`);
}

/** A page that was fetched ahead, or opened in the background, takes no seat until it is seen. */
function followLink() {
  const code = location.hash.match(/^#(\d{4}-?\d{4})$/)?.[1];
  if (!code || !state.online || document.hidden) return;
  history.replaceState(null, "", location.pathname);
  if (state.table?.code !== code) send(`join ${code}`);
}

/** @param {string} text */
function speak(text) {
  const voice = byId("voice");
  voice.append(h("p", {}, text));
  if (voice.children.length > 10) voice.firstChild?.remove();
}

/** @param {string} text */
function toast(text) {
  const place = byId("toast");
  // A modal dialog hides all that is outside it.
  (state.panel ? byId("panel") : document.body).append(place);
  place.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), 7000);
}

/** @param {typeof state.panel} panel */
function show(panel) {
  Object.assign(state, { panel, replay: null, key: null });
  byId("toast").replaceChildren();
  document.body.append(byId("toast"));
  if (panel === "records") askForRecords();
  draw();
}

/** @param {Event} event */
async function changeLanguage({ target }) {
  const code = /** @type {HTMLSelectElement} */ (target).value;
  await loadLanguage(code);
  device.lang = code;
  send(`lang ${code}`);
  if (state.table) send(tab.seat ? `resume ${tab.seat}` : `watch ${tab.watching}`);
  draw();
}

function header() {
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value, selected: value === language() }, name),
  );
  return [
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "laststick")),
    button("open-records", say("records"), () => show("records"), "quiet"),
    button("open-account", state.name || "…", () => show("account"), "quiet"),
    h("select", { id: "lang", "aria-label": say("language"), change: changeLanguage }, ...options),
  ];
}

function drawPanel() {
  const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
  if (!state.panel) return panel.close();
  /** @param {string} line */
  const logIn = (line) => {
    typedLogin = line;
    send(line);
  };
  const heading = h(
    "h2",
    { id: "panel-title" },
    say(state.panel === "account" ? "account" : "records"),
  );
  const top = h(
    "div.top",
    {},
    heading,
    button("close", say("close"), () => show(null), "quiet"),
  );
  const body = state.panel === "account" ? account(logIn) : records(draw);
  fill(panel, top, ...body, panel.querySelector("#toast"));
  if (!panel.open) panel.showModal();
}

function takeUpSeat() {
  tab.seat = device.seat;
  comeBack();
}

let drawnHeader = "";

function draw() {
  const { table } = state;
  const scene = byId("scene");
  // An open list of languages would close if it were drawn again.
  if (drawnHeader !== language() + state.name) fill(byId("header"), ...header());
  drawnHeader = language() + state.name;
  byId("banner").textContent = state.online ? state.pause : say("connecting");
  if (table?.round) drawRound(scene, table, table.round);
  else if (table) fill(scene, ...room(table));
  else if (state.queue) fill(scene, ...queue(state.queue));
  else fill(scene, ...home(device.seat && !tab.seat ? takeUpSeat : null));
  drawChat(byId("chat"), table);
  drawPanel();
  const isMyTurn = table?.round && choices(table.round).length > 0;
  document.title = isMyTurn ? `${say("your-turn")} · laststick` : "laststick";
}

function lost() {
  state.online = false;
  draw();
}

await loadLanguage(device.lang && device.lang in LANGUAGES ? device.lang : browserLanguage());
byId("panel").addEventListener("close", () => show(null));
addEventListener("hashchange", followLink);
addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", followLink);
draw();
connect({ hear, lost });
