// A round: whose turn it is, the board, the moves on offer, and the result.

import { circle, run, sticks } from "./board.js";
import { button, fill, h } from "./dom.js";
import { send } from "./line.js";
import { review } from "./review.js";
import { leave, lock } from "./room.js";
import { choices, plays, state } from "./state.js";
import { nameOf, say, title } from "./text.js";

const HURRY = 10;

const clock = h("span.clock", { role: "timer" });
const above = h("div.above");
const below = h("div.below", { id: "controls", tabindex: -1 });
/** @type {{ round: Round, board: ReturnType<typeof circle> } | undefined} */
let current;

function tick() {
  const deadline = state.online && state.table?.round?.deadline;
  const seconds = deadline ? Math.max(0, Math.ceil((deadline - performance.now()) / 1000)) : null;
  clock.textContent = seconds === null ? "" : say("clock", { number: seconds });
  clock.classList.toggle("hurry", seconds !== null && seconds <= HURRY);
}
setInterval(tick, 250);

/** The turn that has been answered, so that a double tap is not a second move. */
let answered = /** @type {Turn | null} */ (null);

/** @param {number} take */
function move(take) {
  const round = state.table?.round;
  if (!round || answered === round.turn || !choices(round).includes(take)) return;
  answered = round.turn;
  send(`take ${take}`);
}

/**
 * A digit takes that many.
 * @param {KeyboardEvent} event
 */
export function onKey({ key, target, ctrlKey, altKey, metaKey }) {
  const isTyping = target instanceof HTMLInputElement || state.panel;
  if (/^[1-9]$/.test(key) && !(isTyping || ctrlKey || altKey || metaKey)) move(Number(key));
}

/** @param {Round} round */
function status(round) {
  const { end, you, players } = round;
  if (end && you !== null) return say(end.winners.includes(you) ? "you-win" : "you-lose");
  if (end) return say("over");
  const seat = round.turn?.seat ?? round.moves.length % players.length;
  if (seat === you && plays(round)) return say("your-turn");
  return say("their-turn", { name: nameOf(players[seat].name) });
}

/** @param {Round} round @param {number} lifted */
function takes(round, lifted) {
  const legal = choices(round);
  const count = round.rules.total - round.left;
  /** @param {number} take */
  const offer = (take) => {
    const label = round.game === "31" ? run(count, take) : say("take", { take });
    // Not `disabled`, which would drop the keyboard's focus at every turn.
    const attributes = {
      id: `take-${take}`,
      type: "button",
      "aria-disabled": !legal.includes(take) && "true",
      "data-chosen": take === lifted,
      "data-hinted": round.hint?.winning.includes(take),
      click: () => move(take),
    };
    return h("button.take", attributes, round.game === "31" && take > round.left ? "–" : label);
  };
  return h("div.takes", {}, ...round.rules.takes.map(offer));
}

/** @param {Table} table @param {Round} round @param {number} lifted */
function controls(table, round, lifted) {
  const isDuel = round.players.length === 2;
  /** @param {string} verb */
  const command = (verb, style = "plain") =>
    button(verb, say(`do-${verb}`), () => send(verb), style);
  if (!round.end) {
    const againstBot = isDuel && round.players.some((player) => player.bot);
    return [
      plays(round)
        ? takes(round, lifted)
        : h("p.note", {}, say(table.seated ? "next-round" : "watching")),
      round.hint && h("p.note", { id: "advice" }, round.hint.message),
      h(
        "div.actions",
        {},
        plays(round) && againstBot && command("hint"),
        plays(round) && command("resign", "quiet"),
        (againstBot || !plays(round)) && leave(),
      ),
    ];
  }
  const rematch = round.wantsRematch
    ? h("p.faint", {}, say("asked"))
    : command("rematch", "primary");
  const story = round.end.message.split("\n").filter((line) => line !== status(round));
  const names = round.players.map((player) => player.name);
  return [
    story.length > 0 && h("p.story", {}, story.join(" ")),
    h(
      "div.actions",
      {},
      table.seated && rematch,
      isDuel && !round.mistakes && command("review"),
      lock(table),
      leave(),
    ),
    round.mistakes && h("section.card", {}, review({ ...round, players: names })),
  ];
}

/** @param {HTMLElement} scene @param {Table} table @param {Round} round */
export function drawRound(scene, table, round) {
  if (current?.round !== round) {
    const redraw = () => drawRound(scene, table, round);
    current = { round, board: round.game === "31" ? circle(round) : sticks(round, move, redraw) };
    fill(scene, above, current.board.element, below);
  }
  const outcome =
    round.end && round.you !== null && (round.end.winners.includes(round.you) ? "won" : "lost");
  const mood = outcome || (choices(round).length > 0 && "mine");
  fill(
    above,
    h("h2", {}, title(round.game)),
    h(table.note ? "p.note" : "p.faint", {}, table.note || table.rules),
    h("p.status", { id: "status", "data-mood": mood }, h("span.name", {}, status(round)), clock),
  );
  fill(below, ...controls(table, round, current.board.update()));
  tick();
}
