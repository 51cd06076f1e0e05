// A game as a picture: one bar a move, stepping across the pile, with each mistake marked.

import { run } from "./board.js";
import { h } from "./dom.js";
import { nameOf, say } from "./text.js";

/** @param {Pick<Replay, "game" | "rules" | "moves" | "players" | "mistakes">} game */
export function review({ game, rules: { total }, moves, players, mistakes }) {
  let count = 0;
  const steps = moves.map((take, ply) => {
    const before = count;
    const seat = ply % players.length;
    const mistake = mistakes?.find((entry) => entry.ply === ply);
    count += take;
    /** @param {string} kind @param {number} length */
    const bar = (kind, length) =>
      h(`i.${kind}`, { "--from": before / total, "--length": length / total });
    const better = mistake?.winning
      .map((amount) => (game === "31" ? before + amount : amount))
      .join(", ");
    const lesson = game === "31" ? "review-stopped" : "review-took";
    return h(
      "li",
      { "--seat": seat, "data-mistake": Boolean(mistake) },
      h("span.name", {}, nameOf(players[seat])),
      h(
        "span.track",
        { "aria-hidden": "true" },
        bar("made", take),
        mistake && bar("better", mistake.winning[0]),
      ),
      h("b", {}, game === "31" ? run(before, take) : `${total - before} → ${total - count}`),
      better && h("p", {}, say(lesson, { take, better, left: total - before, stop: count })),
    );
  });
  const verdict = mistakes && h("h3", {}, say(mistakes.length > 0 ? "mistakes" : "no-mistakes"));
  return h(
    "div",
    { id: "picture" },
    verdict,
    h("ol.steps", { "--total": Math.min(total, 50) }, ...steps),
  );
}
