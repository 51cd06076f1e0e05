// The first screen: a game in one tap, and every other way to start.

import { button, field, h, range } from "./dom.js";
import { send } from "./line.js";
import { state } from "./state.js";
import { GAMES, nameOf, say, title } from "./text.js";

const setup = { game: "21", level: "medium", seats: "2", opening: "", clock: "", rules: "" };
let isUnfolded = false;

/**
 * @param {keyof typeof setup} id
 * @param {string[][]} options values with their labels
 */
function choice(id, options) {
  /** @param {Event} event */
  const change = ({ target }) => {
    setup[id] = /** @type {HTMLSelectElement} */ (target).value;
  };
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === setup[id] }, text),
  );
  return h("label", {}, say(`setup-${id}`), h("select", { id, change }, ...items));
}

/** @param {string} verb */
function open(verb) {
  const { game, level, seats, opening, clock, rules } = setup;
  send(`${verb} ${game} ${level} seats=${seats} ${opening} ${clock && `clock=${clock}`} ${rules}`);
}

/** @param {Game} game @param {HTMLElement[]} picture */
function hero(game, picture) {
  const click = () => send(`play ${game}`);
  const words = [h("strong", {}, title(game)), h("span", {}, say(`about-${game}`))];
  const art = h("span.art", { "aria-hidden": "true" }, ...picture);
  return h("button.hero", { id: `play-${game}`, type: "button", click }, art, ...words);
}

function options() {
  /** @param {Event} event */
  const input = ({ target }) => {
    setup.rules = /** @type {HTMLInputElement} */ (target).value;
  };
  /** @param {Event} event */
  const toggle = ({ target }) => {
    isUnfolded = /** @type {HTMLDetailsElement} */ (target).open;
  };
  const usual = ["", say("usual")];
  const custom = { id: "rules", value: setup.rules, placeholder: say("rules-example"), input };
  const fields = [
    choice(
      "level",
      ["easy", "medium", "perfect"].map((level) => [level, say(`level-${level}`)]),
    ),
    choice("opening", [usual, ["first", say("first")], ["second", say("second")]]),
    choice("clock", [usual, ["0", say("no-clock")], ...["10", "30", "120"].map((n) => [n, n])]),
    h("label", {}, say("setup-rules"), h("input", custom)),
  ];
  const summary = h("summary", { id: "options" }, say("options"));
  return h("details", { open: isUnfolded, toggle }, summary, h("div.choices", {}, ...fields));
}

/** @param {Listing} table */
function listing({ code, game, players }) {
  const words = h("span", {}, h("strong", {}, players.map(nameOf).join(" – ")), title(game));
  return h(
    "li",
    {},
    words,
    button(`watch-${code}`, say("watch"), () => send(`watch ${code}`)),
  );
}

/** @param {(() => void) | null} resume for a seat that an earlier tab had */
export function home(resume) {
  const games = GAMES.map((game) => [game, title(game)]);
  const seats = range(9, 2).map((count) => [`${count}`, `${count}`]);
  const join = field("code", say("code"), say("join"), (code) => send(`join ${code}`), {
    inputmode: "numeric",
    placeholder: "4821-0937",
  });
  const code = () => /** @type {HTMLInputElement} */ (join.querySelector("input")).value;
  join.append(button("watch", say("watch"), () => send(`watch ${code()}`), "quiet"));
  return [
    resume && button("resume", say("resume"), resume, "primary"),
    h("h2.motto", {}, say("motto")),
    h(
      "div.pair",
      {},
      hero(
        "21",
        range(7).map(() => h("i.match")),
      ),
      hero(
        "31",
        range(3, 29).map((number) => h("i.scoop", {}, `${number}`)),
      ),
    ),
    h(
      "section.card",
      {},
      h("div.choices", {}, choice("game", games), choice("seats", seats)),
      options(),
      h(
        "div.actions",
        {},
        button("invite", say("invite"), () => open("invite"), "primary"),
        button("match", say("match"), () => send(`match ${setup.game}`)),
        button("play", say("play"), () => open("play")),
      ),
    ),
    h("section.card", {}, join),
    h(
      "div.actions",
      {},
      button("learn", say("learn"), () => send("learn")),
      button(
        "tables",
        say("tables", { number: state.listings.length }),
        () => send("tables"),
        "quiet",
      ),
    ),
    state.listings.length > 0 && h("ul.card.rows", {}, ...state.listings.map(listing)),
  ];
}
