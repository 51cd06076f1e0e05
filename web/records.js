// Totals, the best players, and past games.

import { button, h } from "./dom.js";
import { send } from "./line.js";
import { review } from "./review.js";
import { state } from "./state.js";
import { GAMES, language, nameOf, say, title } from "./text.js";

export function askForRecords() {
  state.history = { games: [], more: false };
  for (const line of ["stats", "history", "top"]) send(line);
}

/** @param {Rating | null} rating */
const rated = (rating) =>
  rating && h("b", {}, `${rating.value} `, h("small.faint", {}, `±${rating.deviation}`));

/** @param {PastGame} game */
const day = ({ ended }) => new Date(ended).toLocaleDateString(language(), { dateStyle: "medium" });

/** @param {GameStats} totals */
const total = ({ game, played, won, rating }) =>
  h(
    "li",
    {},
    h("span", {}, h("strong", {}, title(game)), say("total", { played, won })),
    rated(rating),
  );

/** @param {PastGame} game */
function past(game) {
  const result = game.you !== null && game.winners.includes(game.you) ? "won" : "lost";
  const others = game.players.filter((_, seat) => seat !== game.you).map(nameOf);
  return h(
    "li",
    {},
    h("b.result", { "data-mood": result }, say(result)),
    h("span", {}, h("strong", {}, others.join(", ")), `${title(game.game)} · ${day(game)}`),
    button(`replay-${game.id}`, say("do-review"), () => send(`replay ${game.id}`), "quiet"),
  );
}

/** @param {Game} game */
function tab(game) {
  const pressed = String(game === state.top?.game);
  const click = () => send(`top ${game}`);
  return h(
    "button.quiet",
    { id: `top-${game}`, type: "button", "aria-pressed": pressed, click },
    title(game),
  );
}

/** @param {HTMLElement[]} rows @param {string} otherwise */
const list = (rows, otherwise) =>
  rows.length > 0 ? h("ul.rows", {}, ...rows) : h("p.faint", {}, otherwise);

/** @param {() => void} redraw */
export function records(redraw) {
  const { replay, history } = state;
  if (replay) {
    const back = () => {
      state.replay = null;
      redraw();
    };
    return [
      h("p.faint", {}, `${title(replay.game)} · ${day(replay)}`),
      review(replay),
      button("back", say("back"), back),
    ];
  }
  const leaders = (state.top?.players ?? []).map(({ name, rating }, place) =>
    h("li", {}, h("span", {}, h("strong", {}, `${place + 1}. ${name}`)), rated(rating)),
  );
  return [
    list((state.stats?.games ?? []).map(total), say("no-games")),
    h("h3", {}, say("top")),
    h("div.tabs", {}, ...GAMES.map(tab)),
    list(leaders, say("no-top")),
    history.games.length > 0 && h("h3", {}, say("history")),
    history.games.length > 0 && list(history.games.map(past), ""),
    history.more &&
      button("older", say("older"), () => send(`history ${history.games.at(-1)?.id}`)),
  ];
}
