// The people at a table: their faces, and the list that a host manages.

import { confirmThen } from "./actions.js";
import { send } from "./connection.js";
import { button, icon } from "./controls.js";
import { h } from "./dom.js";
import { isAway, state } from "./state.js";
import { nameOf, say } from "./text.js";

/**
 * The reader always has the first colour, and the others keep theirs while the table lasts.
 * @param {string} name
 */
export const colorOf = (name) =>
  name === state.name
    ? 0
    : 1 + (state.table?.colors.filter((other) => other !== state.name).indexOf(name) ?? 0);

/** @param {string} name */
export const face = (name, isBot = false) =>
  h("i.face", { "aria-hidden": "true" }, isBot ? icon("bot") : [...name][0].toUpperCase());

/** @param {string} name @param {boolean} isYou */
export function label(name, isYou) {
  const tag = isYou ? say("tag-you") : isAway(name) && say("tag-away");
  return [h("span.name", { title: name }, nameOf(name)), tag && h("small.tag", {}, tag)];
}

/** @param {Table} table */
export function people(table) {
  /** @param {Person} person @param {number} place */
  function row({ name, is_away }, place) {
    const remove = () =>
      confirmThen(say("ask-remove", { name }), say("remove"), () => send(`remove ${name}`));
    const isYou = name === state.name;
    return h(
      "li.person",
      { "--color": colorOf(name), "data-away": is_away },
      face(name),
      ...label(name, isYou),
      table.is_host && !isYou && button(`remove-${place}`, say("remove"), remove, "quiet"),
    );
  }
  return h(
    "ul.people",
    { id: "people", "aria-label": say("setup-seats") },
    ...table.people.map(row),
  );
}
