// A round: whose turn it is, the board, the moves on offer, and what can follow.

import { leaveFor, move } from "./actions.js";
import { board, run } from "./board.js";
import { chatButton, chatPanel } from "./chat.js";
import { send } from "./connection.js";
import { button, iconButton } from "./controls.js";
import { shareResult } from "./daily.js";
import { h, inputById, range } from "./dom.js";
import { countsLosses, ending } from "./ending.js";
import { stage } from "./frame.js";
import { colorOf } from "./people.js";
import { showSheet, tableTools } from "./sheet.js";
import { choices, choicesFrom, plays, redraw, secondsUntil, state } from "./state.js";
import { nameOf, say, title } from "./text.js";

const HURRY = 10;
const TALK_SHOWN = 5000;
const TAKES_IN_A_ROW = 4;

/** @param {Round} round */
const leftIn = (round) => round.trail[round.moves.length];

/** @param {Round} round @returns {[string, string]} the words and the mood */
function status(round) {
  const { end, you, players } = round;
  if (end?.winners.length && you !== null)
    return end.winners.includes(you) ? [say("you-win"), "won"] : [say("you-lose"), "lost"];
  if (end) return [say("over"), "over"];
  if (round.pending) return [say("sending"), "pending"];
  if (choices(round).length > 0) return [say("your-turn"), "mine"];
  const seat = round.turn?.seat ?? round.moves.length % players.length;
  return [say("their-turn", { name: nameOf(players[seat].name) }), "theirs"];
}

/** @param {Table} table @param {Round} round @returns {Scene} */
function scene(table, round) {
  const legal = choices(round);
  const talking = table.log
    .filter(({ at }) => performance.now() < at + TALK_SHOWN)
    .map(({ name }) => name);
  const players = round.players.map(({ name, bot, program }) => {
    const score = table.scores.find((entry) => entry.name === name);
    const number = countsLosses(round) ? score?.losses : score?.wins;
    const tally = number ? `${countsLosses(round) ? "×" : "★"}${number}` : "";
    return {
      name,
      bot,
      program,
      tally,
      away: table.away.has(name),
      color: colorOf(name),
      isTalking: talking.includes(name),
    };
  });
  /**
   * Each tap lifts one more stick, or puts one back. Lifting the most that may be taken takes them.
   * @param {boolean} isLifted
   */
  function tap(isLifted) {
    round.lifted += isLifted ? -1 : 1;
    if (round.lifted === legal.at(-1)) move(round.lifted);
  }
  const ply = round.moves.length - 1;
  return {
    key: `${table.code} ${round.round}`,
    total: round.rules.total,
    left: leftIn(round),
    players,
    you: round.you,
    toMove: round.turn?.seat,
    last: ply >= 0 ? { ply, take: round.moves[ply], pile: round.from?.[ply] } : null,
    lifted: round.lifted,
    tap: legal.length > 0 && !round.pending ? tap : undefined,
    nim: round.pile_trail && {
      start: round.pile_trail[0],
      sizes: round.pile_trail[ply + 1],
      lifted: round.pending,
      better: round.hint?.moves?.[0],
      take: legal.length > 0 ? move : undefined,
    },
  };
}

/** @param {Round} round */
function takes(round) {
  const [legal, left] = [choices(round), leftIn(round)];
  return round.rules.takes.map((take) => {
    const label =
      round.game !== "31"
        ? say("take", { take })
        : take > left
          ? "–"
          : run(round.rules.total - left, take);
    // Not `disabled`, which would drop the keyboard's focus at every turn.
    const attributes = {
      id: `take-${take}`,
      type: "button",
      "aria-disabled": (!legal.includes(take) || round.pending !== null) && "true",
      "aria-busy": round.pending?.take === take && "true",
      "data-chosen": take === round.lifted,
      "data-hinted": round.hint?.winning.includes(take),
      click: () => move(take),
    };
    return h("button.take", attributes, label);
  });
}

/**
 * For the keyboard, and for more sticks than a row shows.
 * @param {Round} round
 * @param {number[]} sizes
 */
function pileForm(round, sizes) {
  const open = range(sizes.length, 1).filter(
    (pile) => sizes[pile - 1] >= (round.rules.takes[0] ?? 1),
  );
  const pile = open.includes(round.chosenPile) ? round.chosenPile : open[0];
  const amounts = choicesFrom(round, pile);
  /** @param {string} id @param {number[]} numbers @param {number} chosen */
  const list = (id, numbers, chosen) =>
    h(
      "select",
      { id, "aria-label": say(id), "data-key": `${numbers}` },
      ...numbers.map((number) =>
        h(
          "option",
          { value: number, selected: number === chosen },
          id === "which-pile" ? say("pile", { number }) : `${number}`,
        ),
      ),
    );
  const piles = list("which-pile", open, pile);
  piles.onchange = () => {
    round.chosenPile = Number(inputById("which-pile").value);
    redraw();
  };
  const click = () => move(Number(inputById("how-many").value), pile);
  const attributes = {
    id: "take",
    type: "button",
    "aria-disabled": (amounts.length === 0 || round.pending !== null) && "true",
    click,
  };
  return [
    piles,
    list("how-many", amounts, amounts[0]),
    h("button.take", attributes, say("do-take")),
  ];
}

/** @param {Table} table @param {Round} round */
function again(table, round) {
  const others = round.waitingFor?.includes(state.name) ? null : round.waitingFor;
  const breakEnds = table.pair?.breakEnds;
  if (round.daily)
    return round.daily.result
      ? shareResult(round.daily.result)
      : button("rematch", say("next-game"), () => send("rematch"), "primary");
  if (others && table.hosting) {
    return button(
      "start",
      others.length === 1 ? say("start-without", { name: others[0] }) : say("start-without-rest"),
      () => send("start"),
      "primary",
    );
  }
  if (others) return h("p.faint", { id: "asked" }, say("asked"));
  const label = breakEnds
    ? say("second-round")
    : say(
        table.isPrivate || round.players.every((player) => !player.bot)
          ? table.headcount > 1
            ? "do-rematch"
            : "play-bot"
          : "do-rematch",
      );
  return button("rematch", label, () => send("rematch"), "primary");
}

/** @param {Table} table @param {Round} round */
function moves(table, round) {
  const leave = button("leave", say("leave"), () => leaveFor());
  const toStandings = () => {
    state.table = null;
    send("standings");
  };
  if (round.end && round.pairing && table.seated)
    return [
      round.pairing === 1
        ? h("p.faint", {}, say("second-game"))
        : button("to-standings", say("standings"), toStandings, "primary"),
    ];
  if (round.end) return [table.seated && again(table, round), leave];
  const sizes = round.pile_trail?.at(-1);
  if (plays(round) && sizes) return pileForm(round, sizes);
  return plays(round)
    ? takes(round)
    : [h("p.faint", {}, say(table.seated ? "next-round" : "watching")), leave];
}

/** @param {Table} table @param {Round} round */
function advice(table, round) {
  const ready = round.waitingFor && say("still-to-answer", { name: round.waitingFor.join(", ") });
  const challenge = round.challenger && say("challenger", { name: round.challenger });
  // There is no room for the list of answers to each reply, but the split piles fit on a line.
  const hint = round.hint?.message
    .split("\n")
    .filter((line) => round.rules.piles || !/^ |:$/.test(line))
    .map((line) => line.replace(/^ +\d: +(.*)/, "$1;"))
    .join(" ");
  return hint || challenge || [ready, table.next].filter(Boolean).join("\n");
}

/** @param {Table} table @param {Round} round */
export function roundView(table, round) {
  const [words, mood] = status(round);
  const { lesson, daily, end } = round;
  const deadline = table.pair?.breakEnds ?? round.deadline;
  const seconds = deadline && secondsUntil(deadline);
  const isDuel = round.players.length === 2;
  const hasCoach =
    isDuel &&
    !end &&
    !daily &&
    !round.pairing &&
    plays(round) &&
    round.players.some((player) => player.bot);
  const pair = round.pairing
    ? ` · ${round.pairing}/2`
    : table.pair
      ? ` · ${say("rated", { number: table.pair.round })}`
      : "";
  return stage({
    id: "table",
    heading: lesson
      ? say("lesson", { number: lesson.number, of: lesson.of })
      : daily
        ? say("daily-game", { number: daily.number, of: daily.of })
        : title(round.game) + pair,
    tools: tableTools(table),
    rules: lesson?.text ?? table.rules,
    advice: advice(table, round),
    status: words,
    mood,
    clock:
      seconds !== null &&
      h(
        "span.clock",
        { id: "clock", role: "timer", "data-hurry": seconds <= HURRY },
        say("clock", { number: seconds }),
      ),
    board: [board(round.game, scene(table, round)), end && ending(table, round, end)],
    moves: moves(table, round),
    rows: round.rules.piles ? 1 : Math.ceil(round.rules.takes.length / TAKES_IN_A_ROW),
    extra: [
      chatButton(table),
      round.challenger && button("switch", say("do-switch"), () => send("switch"), "primary"),
      lesson &&
        lesson.number > 1 &&
        iconButton("previous", "back", say("previous-lesson"), () => send("back")),
      hasCoach && button("hint", say("do-hint"), () => send("hint"), "quiet"),
      lesson &&
        lesson.number < lesson.of &&
        iconButton("next", "forward", say("next-lesson"), () => send("next")),
      end &&
        isDuel &&
        !lesson &&
        round.pairing !== 1 &&
        button("review", say("do-review"), () => send("review"), "quiet"),
      end &&
        table.hosting &&
        !isDuel &&
        button("change", say("change-game"), () => showSheet("game"), "quiet"),
    ],
    chat: chatPanel(table),
  });
}
