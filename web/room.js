// Waiting: for a stranger, or for friends.

import { button, copyable, h, range } from "./dom.js";
import { send } from "./line.js";
import { state } from "./state.js";
import { say, title } from "./text.js";

const QR_MARGIN = 4;

export const leave = () => button("leave", say("leave"), () => send("leave"), "quiet");

/** @param {{ game: Game, message: string }} waiting */
export function queue({ game, message }) {
  const dots = h(
    "div.searching",
    { "aria-hidden": "true" },
    ...range(3).map((i) => h("i.match", { "--i": i })),
  );
  return [
    h("section.card.centred", {}, h("h2", {}, title(game)), dots, h("p", {}, message), leave()),
  ];
}

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QR_MARGIN;
  const canvas = /** @type {HTMLCanvasElement} */ (
    h("canvas.qr", { id: "qr", width: size, height: size, role: "img", "aria-label": say("qr") })
  );
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => {
    for (const x of range(row.length))
      if (row[x] === "1") pen?.fillRect(x + QR_MARGIN, y + QR_MARGIN, 1, 1);
  });
  return canvas;
}

/** @param {Table} table @param {number} place */
function seat({ people, hosting }, place) {
  const name = people[place];
  if (!name) return h("li.faint", {}, say("empty-seat"));
  const canRemove = hosting && name !== state.name;
  const remove =
    canRemove && button(`remove-${place}`, say("remove"), () => send(`remove ${name}`), "quiet");
  return h(
    "li",
    {},
    h("strong", {}, name),
    place === 0 && h("span.faint", {}, say("host")),
    remove,
  );
}

/** @param {Table} table */
export function lock({ hosting, locked }) {
  const toggle = () => send(locked ? "unlock" : "lock");
  return hosting && button("lock", say(locked ? "unlock" : "lock"), toggle, "quiet");
}

/** @param {Table} table */
export function room(table) {
  const { qr, hosting } = table;
  return [
    h(
      "section.card.centred",
      {},
      h("h2", {}, title(table.game)),
      h("p.faint", {}, table.rules),
      h("p.code", { id: "table-code" }, table.code),
      qr && qrCode(qr.rows),
      qr && copyable("copy", say("copy"), qr.link, say("copied")),
    ),
    h(
      "ul.card.rows",
      { "aria-label": say("setup-seats") },
      ...range(table.seats).map((place) => seat(table, place)),
    ),
    h(
      "div.actions",
      {},
      hosting && button("start", say("start"), () => send("start"), "primary"),
      lock(table),
      leave(),
    ),
  ];
}
