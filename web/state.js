// What the page knows, and how each event changes it. The rules are the server's alone.

import { say, wordsFor } from "./text.js";

const MAX_LOG = 100;

export const state = {
  /** Whether the server is answering. */
  online: false,
  /** Whether this connection has been told who the player is, and has their seat back. */
  ready: false,
  paused: false,
  name: "",
  registered: false,
  /** @type {{ game: Game, deadline: number } | null} */
  queue: null,
  /** @type {Table | null} */
  table: null,
  /** @type {Tournament | null} If it is set, `table` is one of its own. */
  tournament: null,
  /** @type {Set<string>} */ muted: new Set(),
  /** @type {Listing[]} */
  listings: [],
  /** @type {Account | null} The key to show. */
  key: null,
  /** The server knows no account by this browser's key. */
  isKeyRefused: false,
  /** The player has asked to log out or to delete the account, and so to have its key erased. */
  isLeavingAccount: false,
  /** @type {Stats | null} */
  stats: null,
  /** @type {{ game: Game, players: Leader[] } | null} */
  top: null,
  /** @type {{ games: PastGame[], more: boolean }} */
  history: { games: [], more: false },
  /** @type {Replay | null} */
  replay: null,
  /** How many moves of the replay are on the board. */
  step: 0,
  /** @type {Sheet | null} */
  sheet: null,
  notice: "",
  /** The operator's message of the day, or latest announcement. */
  announcement: "",
  /** Why the operator has ended the connection. */
  expulsion: "",
  /** The reason why the table in the address could not be entered. */
  refusal: "",
  copied: "",
};

export const changes = new EventTarget();
export const redraw = () => changes.dispatchEvent(new Event("change"));

/** @type {{ text: string, number: number, of: number } | null} A lesson comes before its table. */
let lesson = null;
/** @type {Round["daily"]} So does a game of the puzzle. */
let daily = null;

/** @param {{ code: string, game: Game, resume: string | null, message: string }} event */
function enter({ code, game, resume, message }) {
  /** @type {Table} */
  const table =
    state.table?.code === code
      ? state.table
      : {
          code,
          game,
          rules: "",
          seated: false,
          isPrivate: false,
          people: [],
          headcount: 0,
          away: new Set(),
          seats: 0,
          party: false,
          hosting: false,
          locked: false,
          qr: null,
          round: null,
          scores: [],
          colors: [],
          next: "",
          pair: null,
          rating: null,
          log: [],
          unread: 0,
          unsent: [],
          isChatOpen: false,
        };
  Object.assign(state, { queue: null, table, paused: false });
  table.away.clear();
  return Object.assign(table, {
    game,
    rules: message,
    seated: resume !== null,
    locked: false,
    next: "",
  });
}

/** @param {Told & { type: "start" }} start */
function begin(start) {
  const table = enter(start);
  const same = table.round?.round === start.round ? table.round : null;
  Object.assign(table, {
    hosting: start.hosting,
    headcount: start.people,
    pair: null,
  });
  table.isPrivate ||= table.hosting;
  table.round = {
    ...start,
    turn: null,
    deadline: null,
    end: null,
    hint: null,
    lifted: 0,
    note: "",
    challenger: "",
    waitingFor: null,
    pending: same?.pending ?? null,
    lesson: lesson ?? same?.lesson ?? null,
    daily,
    chosenPile: 0,
  };
  for (const { name, away } of start.players) {
    if (!table.colors.includes(name)) table.colors.push(name);
    if (away) table.away.add(name);
  }
  lesson = daily = null;
}

/** @param {Told} event */
export function apply(event) {
  switch (event.type) {
    case "hello":
      Object.assign(state, {
        announcement: "",
        ready: false,
        paused: false,
        registered: false,
        isKeyRefused: false,
        queue: null,
      });
      break;
    case "welcome":
      Object.assign(state, { name: event.name, registered: event.registered });
      if (!event.registered) state.key = null;
      break;
    case "registered":
    case "new_key":
      Object.assign(state, { registered: true, key: event });
      break;
    case "waiting":
      state.queue = { game: event.game, deadline: event.at + event.seconds * 1000 };
      Object.assign(state, { table: null, paused: false });
      break;
    case "table":
      enter(event).isPrivate = true;
      break;
    case "tournament":
    case "entered": {
      const { code, game, message: rules } = event;
      const known =
        state.tournament?.code === code ? state.tournament : { qr: null, standings: null };
      state.tournament = {
        ...known,
        code,
        game,
        rules,
        organising: event.type === "tournament",
        locked: false,
      };
      Object.assign(state, { queue: null, table: null, paused: false });
      break;
    }
    case "lesson":
      lesson = { ...event, text: event.message.split("\n").slice(1).join(" ") };
      break;
    case "daily":
      daily = { number: event.number, of: event.of };
      break;
    case "daily_end":
      if (state.table?.round?.daily) state.table.round.daily.result = event;
      if (!state.table?.round?.daily || !location.hash)
        state.sheet = { kind: "daily", result: event };
      break;
    case "start":
      begin(event);
      break;
    case "dismissed":
      Object.assign(state, {
        queue: null,
        table: null,
        tournament: null,
        paused: false,
        sheet: null,
      });
      break;
    case "paused":
      state.paused = true;
      break;
    case "notice":
      state.announcement = event.text;
      break;
    case "banned":
      state.expulsion = event.message;
      break;
    case "bye":
      if (event.reason === "kicked") state.expulsion = event.message;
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
      Object.assign(state, { replay: event, step: 0 });
      break;
  }
  if (state.tournament) applyToTournament(event, state.tournament);
  if (state.table) applyToTable(event, state.table);
  if (state.table?.round) applyToRound(event, state.table.round);
}

/** @param {Told} event @param {Tournament} tournament */
function applyToTournament(event, tournament) {
  if (event.type === "standings") tournament.standings = event;
  if (event.type === "qr") tournament.qr = event;
  if (event.type === "locked") tournament.locked = event.locked;
  if (event.type === "rules" && event.next)
    Object.assign(tournament, { game: event.game, rules: event.message.split("\n").at(-1) });
}

/** The code that is in the address while the player is there. */
export const placeCode = () => (state.tournament ?? state.table)?.code;

const LOGGED = "joined left away back renamed host locked stand_in".split(" ");

/** @param {Told} event @param {Table} table */
function applyToTable(event, table) {
  if (LOGGED.includes(event.type) && event.message)
    table.log.push({ text: event.message, at: event.at });
  switch (event.type) {
    case "chat":
      table.log.push(event);
      if (event.name === state.name) table.unsent.shift();
      else if (!table.isChatOpen) table.unread += 1;
      break;
    case "room":
      Object.assign(table, {
        people: event.players,
        headcount: event.players.length,
        isPrivate: true,
      });
      Object.assign(table, {
        seats: event.seats,
        party: Boolean(event.party),
        hosting: event.hosting,
      });
      for (const name of event.players) if (!table.colors.includes(name)) table.colors.push(name);
      break;
    case "joined":
      table.people.push(event.name);
      table.headcount += 1;
      break;
    case "left":
      table.people = table.people.filter((name) => name !== event.name);
      table.away.delete(event.name);
      if (!event.spectator) table.headcount -= 1;
      break;
    case "away":
    case "back":
      table.away[event.type === "away" ? "add" : "delete"](event.name);
      break;
    case "host":
      table.hosting = event.name === state.name;
      break;
    case "renamed": {
      /** @param {string} name */
      const follow = (name) => (name === event.from ? event.to : name);
      Object.assign(table, { people: table.people.map(follow), colors: table.colors.map(follow) });
      for (const entry of [...table.scores, ...(table.round?.players ?? [])])
        entry.name = follow(entry.name);
      break;
    }
    case "rules":
      if (event.next && table.round) table.next = event.message;
      else Object.assign(table, { game: event.game, rules: event.message.split("\n").at(-1) });
      break;
    case "notice":
      table.log.push({ text: event.text, at: event.at });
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
    case "pair":
      table.pair = { round: event.round, breakEnds: null };
      break;
    case "pair_break":
      table.pair = { round: 1, breakEnds: event.at + event.seconds * 1000 };
      break;
    case "pair_end":
      table.pair = null;
      break;
  }
  table.log.splice(0, table.log.length - MAX_LOG);
}

/** @param {Told} event @param {Round} round */
function applyToRound(event, round) {
  switch (event.type) {
    case "turn":
      round.turn = event;
      round.deadline = event.clock === undefined ? null : event.at + event.clock * 1000;
      if (round.pending?.ply !== event.ply) round.pending = null;
      break;
    case "move":
      round.moves.push(event.take);
      round.trail.push(event.left);
      if (event.pile && event.piles) {
        round.from?.push(event.pile);
        round.pile_trail?.push(event.piles);
      }
      Object.assign(round, { turn: null, hint: null, lifted: 0, pending: null });
      break;
    case "end":
      Object.assign(round, {
        end: event,
        turn: null,
        deadline: null,
        hint: null,
        lifted: 0,
        pending: null,
      });
      break;
    case "error":
      round.pending = null;
      break;
    case "paused":
      round.deadline = null;
      break;
    case "stand_in":
      round.players[event.seat].bot = true;
      break;
    case "rematch":
      round.waitingFor = event.waiting_for;
      break;
    case "left":
      round.waitingFor &&= round.waitingFor.filter((name) => name !== event.name);
      break;
    case "challenger":
      round.challenger = event.name;
      break;
    case "hint":
      round.hint = event;
      break;
    case "graduated":
      round.note = say(`graduated-${event.course}`);
      break;
    case "tip":
    case "unrecorded":
      round.note = wordsFor(event);
      break;
    case "pair_end":
      round.note = event.winner ? say("pair-won", { name: event.winner }) : say("pair-drawn");
  }
}

/** @param {Round} round */
export const plays = (round) => round.you !== null && !round.players[round.you].bot;

/**
 * The takes that this player may make now.
 * @param {Round} round
 */
export function choices(round) {
  const mine = !state.paused && plays(round) && round.turn?.seat === round.you;
  return mine && round.turn ? round.turn.legal : [];
}

/**
 * The same for one pile of several.
 * @param {Round} round
 * @param {number} pile
 */
export const choicesFrom = (round, pile) =>
  choices(round).filter((take) => take <= (round.pile_trail?.at(-1)?.[pile - 1] ?? 0));

/** Whether leaving the table would lose a round, a rated pair or a place in a tournament. */
export function leavingCosts() {
  const { table, tournament } = state;
  if (tournament)
    return (
      !tournament.standings?.final &&
      (!table?.round || Boolean(table.round.pairing && table.seated))
    );
  if (!table?.round || !plays(table.round) || table.round.lesson) return false;
  return !table.round.end || table.pair !== null;
}

/** @param {number} deadline on the clock of `performance.now` */
export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
