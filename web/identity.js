// Who this browser is, and telling each new connection so.

import { send } from "./connection.js";
import { placeCode, state } from "./state.js";
import { device, tab } from "./storage.js";
import { language } from "./text.js";

/** The server holds a seat that nobody waits for this long by default. */
const SEAT_LIFE = 3_600_000;

/** 128 random bits as the server writes a key: the last of 26 characters carries only three. */
function newKey() {
  const digits = [...crypto.getRandomValues(new Uint8Array(26))];
  return digits.map((byte, at) => (byte & (at < 25 ? 31 : 28)).toString(32)).join("");
}

function beGuest() {
  device.guest ??= newKey();
  send(`guest ${device.guest} ${device.progress ?? ""}`);
}

/** The last line is answered with `help`, which shows that all of them have been dealt with. */
export function greet() {
  send(`lang ${language()}`);
  if (!device.login) beGuest();
  if (device.name && !device.login && !tab.seat) send(`name ${device.name}`);
  for (const name of state.muted) send(`mute ${name}`);
  if (tab.seat) send(`resume ${tab.seat}`);
  else if (state.table?.seated === false) send(`watch ${state.table.code}`);
  else state.table = state.tournament = null;
  if (device.login) send(device.login);
  send("name");
  send("help menu");
}

/** @returns {{ lessons?: (number | null)[], daily?: { day: number, begun: number, streak: number } }} */
export const progress = () => JSON.parse(device.progress ?? "{}");

/** The table at which this browser probably still has a seat. */
export function heldTable() {
  const [code, since] = device.table?.split(" ") ?? [];
  return Date.now() - Number(since) < SEAT_LIFE ? code : null;
}

/** @param {string} code */
export function forgetTable(code) {
  if (device.table?.startsWith(code)) delete device.table;
}

/**
 * Call it before the event is applied.
 * @param {Told} event
 */
export function remember(event) {
  switch (event.type) {
    case "tournament":
    case "entered":
    case "table":
    case "start":
      if (event.type === "start" && state.tournament) break;
      if (event.resume) [tab.seat, device.table] = [event.resume, `${event.code} ${Date.now()}`];
      else delete tab.seat;
      break;
    case "waiting":
    case "dismissed":
      if (!("reason" in event && event.reason === "displaced")) forgetTable(placeCode() ?? "none");
      delete tab.seat;
      break;
    case "progress":
      device.progress = JSON.stringify(event.progress);
      break;
    case "registered":
    case "new_key":
      device.login = `login ${event.name} ${event.key}`;
      // The guest has become the account.
      if (event.type === "registered") delete device.guest;
      break;
    case "logged_out":
    case "deleted":
      for (const key of ["login", "name", "named", "table", "progress"]) delete device[key];
      beGuest();
      send("name");
      break;
    case "error":
      if (["name_in_tournament", "name_at_table"].includes(event.reason)) delete device.named;
      if (!state.ready) forgetRefused(event.reason);
  }
}

/** @param {string} reason why a line of the greeting was refused */
function forgetRefused(reason) {
  if (reason === "bad_token" || reason === "no_such_table") {
    delete tab.seat;
    state.table = state.tournament = null;
  } else if (reason === "bad_login") {
    delete device[device.login ? "login" : "guest"];
    beGuest();
  } else if (reason === "name_taken") {
    delete device.named;
  }
}
