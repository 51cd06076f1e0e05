// The two boards. Each lasts for a round, so that what changes on it can be seen to move.

import { fill, h, range } from "./dom.js";
import { choices, state } from "./state.js";
import { nameOf, say } from "./text.js";

/** A larger pile is drawn from its top, as it comes within reach. */
const MAX_STICKS = 60;

/**
 * The numbers that a take says.
 * @param {number} count
 * @param {number} take
 */
export const run = (count, take) =>
  take > 4 ? `${count + 1} … ${count + take}` : range(take, count + 1).join(" ");

/** @param {Round} round @param {number} seat @param {Child} extra */
function badge(round, seat, extra = null) {
  const { name, bot, away } = round.players[seat];
  const label =
    seat === round.you ? say("you", { name }) : away ? say("away", { name }) : nameOf(name);
  const score = state.table?.scores.find((entry) => entry.name === name);
  const byLosses = round.players.length > 2 && round.rules.last === "loses";
  const number = (byLosses ? score?.losses : score?.wins) ?? 0;
  const tally = { role: "img", "aria-label": say(byLosses ? "losses" : "wins", { number }) };
  return h(
    "li.player",
    { "aria-current": round.turn?.seat === seat && "true", "data-away": away, "--seat": seat },
    h("i.face", { "aria-hidden": "true" }, bot ? "⚙" : [...name][0].toUpperCase()),
    h("span.name", { title: label }, label),
    number > 0 && h("small", tally, `${byLosses ? "×" : "★"}${number}`),
    extra,
  );
}

/**
 * The latest move of a seat, with the count before it.
 * @param {Round} round
 * @param {number} seat
 */
function latest({ moves, players }, seat) {
  const ply = moves.length - 1 - ((moves.length - 1 - seat + players.length) % players.length);
  const count = moves.slice(0, ply).reduce((sum, take) => sum + take, 0);
  return ply < 0 ? null : { take: moves[ply], count, isNewest: ply === moves.length - 1 };
}

/** @param {Round} round @param {(take: number, count: number) => string} word */
const badges = (round, word) =>
  round.players.map((_, seat) => {
    const move = latest(round, seat);
    const said =
      move && h("b.bubble", { "data-newest": move.isNewest }, word(move.take, move.count));
    return badge(round, seat, said);
  });

/**
 * Tapping lifts sticks. Lifting the most that may be taken takes them.
 * @param {Round} round
 * @param {(take: number) => void} move
 * @param {() => void} redraw
 */
export function sticks(round, move, redraw) {
  const players = h("ul.players");
  const pile = h("div.pile", { id: "pile", "aria-hidden": "true" });
  const count = h("p.count");
  /** @type {HTMLElement[]} */
  let standing = [];
  /** @type {Set<HTMLElement>} */
  const lifted = new Set();
  let shown = 0;

  /** @param {Event} event */
  function click({ currentTarget }) {
    const stick = /** @type {HTMLElement} */ (currentTarget);
    const legal = choices(round);
    if (legal.length === 0 || !standing.includes(stick)) return;
    if (!lifted.delete(stick)) lifted.add(stick);
    if (lifted.size === legal.at(-1)) move(lifted.size);
    redraw();
  }

  function update() {
    if (shown > round.left) {
      // The lifted ones go first, and then those at the end.
      const order = [...lifted, ...standing.filter((stick) => !lifted.has(stick)).reverse()];
      const gone = order.slice(0, shown - round.left);
      standing = standing.filter((stick) => !gone.includes(stick));
      for (const stick of gone) stick.classList.add("gone");
    }
    if (shown !== round.left || round.end) lifted.clear();
    shown = round.left;
    if (standing.length < Math.min(shown, MAX_STICKS / 3) || pile.children.length === 0) {
      standing = range(Math.min(shown, MAX_STICKS)).map(() =>
        h("span.stick", { click }, h("i.match")),
      );
      pile.replaceChildren(...standing);
    }
    for (const stick of standing) stick.classList.toggle("lifted", lifted.has(stick));
    pile.classList.toggle("live", choices(round).length > 0);
    pile.classList.toggle("empty", round.left === 0);
    pile.classList.toggle("many", pile.children.length > 28);
    count.textContent = say("left", { left: round.left });
    fill(players, ...badges(round, (take) => `−${take}`));
    return lifted.size;
  }
  return { element: h("div.board", {}, players, h("div.felt", {}, pile, count)), update };
}

/** @param {Round} round */
export function circle(round) {
  const seats = round.players.length;
  const players = h("ul.circle", {
    "--seats": seats,
    "--you": round.you ?? 0,
    "data-crowded": seats > 6,
  });
  const dial = h("p.dial", { role: "img" });

  function update() {
    const { total } = round.rules;
    const count = total - round.left;
    dial.style.setProperty("--done", `${(100 * count) / total}%`);
    dial.setAttribute("aria-label", `${count} / ${total}`);
    fill(dial, h("b", { id: "count" }, `${count}`), h("small", {}, `/ ${total}`));
    fill(players, ...badges(round, (take, before) => run(before, take)));
    return 0;
  }
  return { element: h("div.ring", {}, dial, players), update };
}
