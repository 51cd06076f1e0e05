// The first screen: a game in one tap, and every other way to start.

import { leaveFor } from "./actions.js";
import { button, icon } from "./controls.js";
import { h, range } from "./dom.js";
import { page } from "./frame.js";
import { heldTable } from "./identity.js";
import { codeForm } from "./join.js";
import { go } from "./route.js";
import { state } from "./state.js";
import { device } from "./storage.js";
import { GAMES, nameOf, say, title } from "./text.js";

/** @param {Game} game */
export function art(game) {
  const pieces = {
    21: () => range(7).map(() => h("i.match")),
    31: () => range(3, 29).map((number) => h("i.scoop", {}, `${number}`)),
    mystery: () => [h("i.riddle", {}, "?")],
  };
  return h("span.art", { "aria-hidden": "true", "data-game": game }, ...pieces[game]());
}

/** @param {string} verb @param {Game} game */
function tile(verb, game) {
  const words = [h("strong", {}, title(game)), h("span", {}, say(`about-${game}`))];
  return h(
    "button.tile",
    { id: `${verb}-${game}`, type: "button", click: () => leaveFor(`${verb} ${game}`) },
    art(game),
    ...words,
  );
}

/**
 * @param {"learn" | "friends" | "stranger" | "bot"} id
 * @param {string} detail
 * @param {() => void} click
 */
const way = (id, detail, click) =>
  h(
    "button.way",
    { id, type: "button", click },
    icon(id),
    h("span", {}, h("strong", {}, say(`way-${id}`)), h("small", {}, detail)),
    icon("forward"),
  );

/** @param {Listing} table */
function listing({ code, game, players }) {
  const words = h("span", {}, h("strong", {}, players.map(nameOf).join(" – ")), title(game));
  return h(
    "li",
    {},
    words,
    button(`watch-${code}`, say("watch"), () => go(`watch/${code}`)),
  );
}

export function home() {
  const held = state.table?.seated ? state.table.code : heldTable();
  const [number = "1", of] = device.lesson?.split(" ") ?? [];
  return page(
    "home",
    null,
    h(
      "div.brand",
      {},
      h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "laststick"),
      h("p", {}, say("motto")),
    ),
    state.announcement && h("p.card.announcement", { id: "announcement" }, state.announcement),
    held && button("resume", say("resume"), () => go(held), "primary"),
    h("div.tiles", {}, tile("play", "21"), tile("play", "31")),
    h(
      "div.ways",
      {},
      way("friends", say("about-friends"), () => go("friends")),
      way("learn", of ? say("lesson", { number, of }) : say("about-learn"), () =>
        leaveFor(`learn ${number}`),
      ),
      way("stranger", say("about-stranger"), () => go("stranger")),
      way("bot", say("about-bots"), () => go("bots")),
    ),
    h("section.card", {}, codeForm("")),
    state.listings.length > 0 &&
      h(
        "section.card",
        {},
        h("h2", {}, say("tables", { number: state.listings.length })),
        h("ul.rows", {}, ...state.listings.map(listing)),
      ),
  );
}

export const stranger = () =>
  page(
    "stranger",
    say("way-stranger"),
    h("p.faint", {}, say("about-rating")),
    h("div.tiles.wide", {}, ...GAMES.map((game) => tile("match", game))),
  );
