// The page's words, which come from the server's translations.

import { device } from "./storage.js";

export const LANGUAGES = { en: "English", ru: "Русский", ko: "한국어" };
/** @type {Game[]} */
export const GAMES = ["21", "31", "mystery", "nim"];

/** @type {Record<string, string>} */
let texts = {};

export const language = () => document.documentElement.lang;

export function browserLanguage() {
  const codes = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return codes.find((code) => code in LANGUAGES) ?? "en";
}

/** @param {string} code */
export async function loadLanguage(code) {
  try {
    texts = await (await fetch(`${code}.json`)).json();
  } catch (error) {
    // The loader loads the page again, which must be in the language that was just chosen.
    if (Object.keys(texts).length > 0) device.lang = code;
    dispatchEvent(new Event("language-lost"));
    throw error;
  }
  document.documentElement.lang = code;
}

/**
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export const say = (id, values = {}) =>
  texts[id].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {Game} game */
export const title = (game) => say(`title-${game}`);

/**
 * A person's name as it is, and a bot's in the reader's language.
 * @param {string | null} name
 */
export function nameOf(name) {
  const bot = name?.match(/^Bot(\d*)$/);
  return bot ? say("bot", { number: bot[1] }) : (name ?? say("nameless"));
}

/**
 * The server's words for an event, unless they name a command and the page has its own.
 * @param {Told} event
 */
export const wordsFor = (event) => {
  const id = event.type === "error" ? `error-${event.reason}` : `event-${event.type}`;
  return texts[id.replaceAll("_", "-")] ?? event.message;
};
