// What the page knows, and how each event changes it. The rules are the server's alone.

const MAX_LOG = 100;

export const state = {
  online: false,
  /** Why play has stopped, in the server's words. */
  pause: "",
  name: "",
  registered: false,
  /** @type {{ game: Game, message: string } | null} */
  queue: null,
  /** @type {Table | null} */
  table: null,
  /** @type {Set<string>} */
  muted: new Set(),
  /** @type {Listing[]} */
  listings: [],
  /** @type {"records" | "account" | null} */
  panel: null,
  /** @type {{ line: string, encrypted: boolean } | null} */
  key: null,
  /** @type {Stats | null} */
  stats: null,
  /** @type {{ game: Game, players: Leader[] } | null} */
  top: null,
  /** @type {{ games: PastGame[], more: boolean }} */
  history: { games: [], more: false },
  /** @type {Replay | null} */
  replay: null,
};

/** A lesson is introduced before its table is. */
let lesson = "";

/** @param {{ code: string, game: Game, resume: string | null, message: string }} event */
function enter({ code, game, resume, message }) {
  const fresh = { people: [], seats: 0, hosting: false, locked: false, qr: null, round: null };
  const kept =
    state.table?.code === code ? state.table : { ...fresh, scores: [], note: "", log: [] };
  state.queue = null;
  state.table = { ...kept, code, game, rules: message, seated: resume !== null };
  return state.table;
}

/** @param {Told} event */
export function apply(event) {
  switch (event.type) {
    case "hello":
      Object.assign(state, { online: true, pause: "", name: event.name, registered: false });
      state.queue = null;
      state.muted.clear();
      break;
    case "welcome":
      Object.assign(state, { name: event.name, registered: event.registered });
      if (!event.registered) state.key = null;
      break;
    case "registered":
    case "new_key":
      state.registered = true;
      state.key = { line: `login ${event.name} ${event.key}`, encrypted: event.encrypted };
      break;
    case "waiting":
      Object.assign(state, { queue: event, table: null, pause: "" });
      break;
    case "table":
      enter(event);
      state.pause = "";
      break;
    case "lesson":
      lesson = event.message;
      break;
    case "start": {
      const table = enter(event);
      const blank = { turn: null, deadline: null, end: null, hint: null, mistakes: null };
      if (lesson || table.round?.round !== event.round) table.note = lesson;
      table.round = { ...event, ...blank, wantsRematch: false };
      lesson = state.pause = "";
      break;
    }
    case "dismissed":
      Object.assign(state, { queue: null, table: null, pause: "" });
      break;
    case "paused":
      state.pause = event.message;
      break;
    case "muted":
      state.muted[event.muted ? "add" : "delete"](event.name);
      break;
    case "tables":
      state.listings = event.tables;
      break;
    case "stats":
      state.stats = event;
      break;
    case "top":
      state.top = event;
      break;
    case "history":
      state.history = { games: [...state.history.games, ...event.games], more: event.more };
      break;
    case "replay":
      state.replay = event;
      break;
  }
  if (state.table) applyToTable(event, state.table);
  if (state.table?.round) applyToRound(event, state.table.round);
}

const LOGGED = "joined left away back renamed host locked rematch stand_in muted".split(" ");

/** @param {Told} event @param {Table} table */
function applyToTable(event, table) {
  if (LOGGED.includes(event.type) && event.message) table.log.push({ text: event.message });
  switch (event.type) {
    case "chat":
      table.log.push(event);
      break;
    case "room":
      Object.assign(table, { people: event.players, seats: event.seats, hosting: event.hosting });
      break;
    case "host":
      table.hosting = event.name === state.name;
      break;
    case "renamed":
      table.people = table.people.map((name) => (name === event.from ? event.to : name));
      break;
    case "locked":
      table.locked = event.locked;
      break;
    case "qr":
      table.qr = event;
      break;
    case "score":
      table.scores = event.scores;
      break;
    case "graduated":
    case "tip":
    case "pair":
    case "pair_break":
    case "pair_end":
      table.note = event.message;
  }
  table.log.splice(0, table.log.length - MAX_LOG);
}

/** @param {Told} event @param {Round} round */
function applyToRound(event, round) {
  switch (event.type) {
    case "turn":
      round.turn = event;
      round.deadline = event.clock === undefined ? null : event.at + event.clock * 1000;
      break;
    case "move":
      round.moves.push(event.take);
      Object.assign(round, { left: event.left, turn: null, hint: null });
      break;
    case "end":
      Object.assign(round, { end: event, turn: null, deadline: null, hint: null });
      break;
    case "paused":
      round.deadline = null;
      break;
    case "stand_in":
      round.players[event.seat].bot = true;
      break;
    case "away":
    case "back":
      round.players[event.seat].away = event.type === "away";
      break;
    case "renamed":
      for (const player of round.players) if (player.name === event.from) player.name = event.to;
      break;
    case "rematch":
      round.wantsRematch ||= event.name === state.name;
      break;
    case "hint":
      round.hint = event;
      break;
    case "review":
      round.mistakes = event.mistakes;
  }
}

/** @param {Round} round */
export const plays = (round) => round.you !== null && !round.players[round.you].bot;

/**
 * The takes that this player may make now.
 * @param {Round} round
 */
export function choices(round) {
  const mine = state.online && !state.pause && plays(round) && round.turn?.seat === round.you;
  return mine && round.turn ? round.turn.legal : [];
}
