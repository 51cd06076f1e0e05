// A round: whose turn it is, the board, the moves on offer, and what can follow.

import { leaveFor, move } from "./actions.js";
import { board, run } from "./board.js";
import { chatButton, chatPanel } from "./chat.js";
import { send } from "./connection.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { countsLosses, ending } from "./ending.js";
import { stage } from "./frame.js";
import { colorOf } from "./people.js";
import { showSheet, tableTools } from "./sheet.js";
import { choices, plays, secondsUntil, state } from "./state.js";
import { nameOf, say, title } from "./text.js";

const HURRY = 10;
const TALK_SHOWN = 5000;
const TAKES_IN_A_ROW = 4;

/** @param {Round} round */
const leftIn = (round) => round.trail[round.moves.length];

/** @param {Round} round @returns {[string, string]} the words and the mood */
function status(round) {
  const { end, you, players } = round;
  if (end && you !== null)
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
  const players = round.players.map(({ name, bot }) => {
    const score = table.scores.find((entry) => entry.name === name);
    const number = countsLosses(round) ? score?.losses : score?.wins;
    const tally = number ? `${countsLosses(round) ? "×" : "★"}${number}` : "";
    return {
      name,
      bot,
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
    last: ply >= 0 ? { ply, take: round.moves[ply] } : null,
    lifted: round.lifted,
    tap: legal.length > 0 && !round.pending ? tap : undefined,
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

/** @param {Table} table @param {Round} round */
function again(table, round) {
  const others = round.waitingFor?.includes(state.name) ? null : round.waitingFor;
  const breakEnds = table.pair?.breakEnds;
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
  if (round.end) return [table.seated && again(table, round), leave];
  return plays(round)
    ? takes(round)
    : [h("p.faint", {}, say(table.seated ? "next-round" : "watching")), leave];
}

/** @param {Table} table @param {Round} round */
function advice(table, round) {
  const ready = round.waitingFor && say("still-to-answer", { name: round.waitingFor.join(", ") });
  const challenge = round.challenger && say("challenger", { name: round.challenger });
  // There is no room for the list of answers to each reply.
  const hint = round.hint?.message
    .split("\n")
    .filter((line) => !/^ |:$/.test(line))
    .join(" ");
  return hint || challenge || [ready, table.next].filter(Boolean).join("\n");
}

/** @param {Table} table @param {Round} round */
export function roundView(table, round) {
  const [words, mood] = status(round);
  const { lesson, end } = round;
  const deadline = table.pair?.breakEnds ?? round.deadline;
  const seconds = deadline && secondsUntil(deadline);
  const isDuel = round.players.length === 2;
  const hasCoach = isDuel && !end && plays(round) && round.players.some((player) => player.bot);
  const pair = table.pair ? ` · ${say("rated", { number: table.pair.round })}` : "";
  return stage({
    id: "table",
    heading: lesson
      ? say("lesson", { number: lesson.number, of: lesson.of })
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
    rows: Math.ceil(round.rules.takes.length / TAKES_IN_A_ROW),
    extra: [
      chatButton(table),
      round.challenger && button("switch", say("do-switch"), () => send("switch"), "primary"),
      hasCoach && button("hint", say("do-hint"), () => send("hint"), "quiet"),
      end && isDuel && !lesson && button("review", say("do-review"), () => send("review"), "quiet"),
      end &&
        table.hosting &&
        !isDuel &&
        button("change", say("change-game"), () => showSheet("game"), "quiet"),
    ],
    chat: chatPanel(table),
  });
}
