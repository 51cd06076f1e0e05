// Totals, the best players, and past games.

import { send } from "./connection.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { page } from "./frame.js";
import { go } from "./route.js";
import { state } from "./state.js";
import { GAMES, language, nameOf, say, title } from "./text.js";

/** Where Glicko-2 starts everyone. */
const FIRST_RATING = 1500;

/**
 * Reads the player's rating as a rated pair begins, and again when it ends.
 * @param {Told} event
 */
export function followRating(event) {
  const { table } = state;
  if (!table?.is_member) return;
  if (["pair", "pair_break", "pair_end"].includes(event.type)) send("stats");
  if (event.type !== "stats") return;
  const value = event.games.find(({ game }) => game === table.game)?.rating?.value ?? FIRST_RATING;
  if (table.round?.rated_pair) table.rating = { before: value, after: null };
  else if (table.rating) table.rating.after = value;
}

/** @param {Rating | null} rating */
const rated = (rating) =>
  rating &&
  h(
    "b",
    {},
    `${rating.value} `,
    h("small.faint", {}, rating.provisional ? say("provisional") : `±${rating.deviation}`),
  );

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
  const day = new Date(game.ended).toLocaleDateString(language(), { dateStyle: "medium" });
  /** @param {Event} event */
  const click = (event) => {
    event.preventDefault();
    go(`replay/${game.id}`);
  };
  return h(
    "li",
    {},
    h(
      "span",
      {},
      h("strong", {}, h("b.result", { "data-mood": result }, say(result)), others.join(", ")),
      `${title(game.game)} · ${day}`,
    ),
    h("a", { id: `replay-${game.id}`, href: `#replay/${game.id}`, click }, say("do-review")),
  );
}

/** @param {Game} game */
const tab = (game) =>
  h(
    "button.quiet",
    {
      id: `top-${game}`,
      type: "button",
      "aria-pressed": String(game === state.top?.game),
      click: () => send(`top ${game}`),
    },
    title(game),
  );

/** @param {Child[]} rows @param {string} otherwise */
const list = (rows, otherwise) =>
  rows.length > 0 ? h("ul.rows", {}, ...rows) : h("p.faint", {}, otherwise);

export function records() {
  const { games, more } = state.history;
  const leaders = (state.top?.players ?? []).map(({ name, rating }, place) =>
    h("li", {}, h("span", {}, h("strong", {}, `${place + 1}. ${name}`)), rated(rating)),
  );
  return page(
    "records",
    say("records"),
    h(
      "section.card",
      {},
      h("h2", {}, state.name),
      list((state.stats?.games ?? []).map(total), say("no-games")),
    ),
    games.length > 0 &&
      h(
        "section.card",
        {},
        h("h2", {}, say("history")),
        list(games.map(past), ""),
        more && button("older", say("older"), () => send(`history ${games.at(-1)?.id}`)),
      ),
    h(
      "section.card",
      {},
      h("h2", {}, say("top")),
      h("div.tabs", {}, ...GAMES.map(tab)),
      list(leaders, say("no-top")),
    ),
  );
}
