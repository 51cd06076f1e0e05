// The parts of JSON mode that the page reads. For the type checker only; it is not served.

type Game = "21" | "31" | "mystery" | "nim";
type PileMove = { pile: number; take: number };
type DailyEnd = { date: string; solved: boolean[]; streak: number };
type Rules = { total: number; takes: number[]; last: "loses" | "wins"; piles?: number[] };
type Player = { name: string; bot: boolean; away: boolean; program?: boolean };
type Turn = { ply: number; seat: number; left: number; legal: number[]; clock?: number };
type Mistake = {
  ply: number;
  seat: number;
  left: number;
  take: number;
  winning: number[];
  pile?: number;
  moves?: PileMove[];
};
type Score = { name: string; wins: number; losses: number };
type Rating = { value: number; deviation: number; provisional: boolean };
type Listing = { code: string; game: Game; players: string[] };
type Leader = { name: string; rating: Rating };
type GameStats = { game: Game; played: number; won: number; rating: Rating | null };
type Stats = { played: number; won: number; games: GameStats[] };
type PastGame = {
  id: number;
  ended: string;
  game: Game;
  players: (string | null)[];
  you: number | null;
  winners: number[];
};
type Replay = {
  id: number | null;
  game: Game;
  players: (string | null)[];
  you: number | null;
  rules: Rules;
  moves: number[];
  from?: number[];
  trail: number[];
  pile_trail?: number[][];
  mistakes: Mistake[] | null;
  message: string;
};
type Start = {
  code: string;
  game: Game;
  rules: Rules;
  players: Player[];
  you: number | null;
  moves: number[];
  /** What was left before the first move, and after each. */
  trail: number[];
  /** With several piles: which one each move took from, and the trail of each. */
  from?: number[];
  pile_trail?: number[][];
  resume: string | null;
  round: number;
  people: number;
  hosting: boolean;
  pairing?: number;
};
type Standing = {
  name: string;
  wins: number;
  chances: number;
  found: number;
  knows: boolean;
  away?: boolean;
  program?: boolean;
};
type Standings = {
  round: number;
  final: boolean;
  game: Game;
  players: Standing[];
  playing: { code: string; players: string[] }[];
  mistakes?: { left: number; count: number; piles?: number[]; chances: number; missed: number }[];
};
type Tournament = {
  code: string;
  game: Game;
  rules: string;
  organising: boolean;
  locked: boolean;
  qr: Table["qr"];
  standings: Standings | null;
};

type Told = { message: string; at: number } & (
  | { type: "welcome"; name: string; registered: boolean; lang: string }
  | { type: "registered" | "new_key"; name: string; key: string; encrypted: boolean }
  | { type: "waiting"; game: Game; seconds: number }
  | { type: "table" | "tournament" | "entered"; code: string; game: Game; resume: string | null }
  | { type: "room"; players: string[]; seats: number; hosting: boolean; party?: boolean }
  | { type: "rules"; game: Game; next?: boolean }
  | { type: "qr"; link: string; rows: string[] }
  | { type: "locked"; locked: boolean }
  | ({ type: "start" } & Start)
  | ({ type: "turn" } & Turn)
  | { type: "move"; seat: number; take: number; left: number; pile?: number; piles?: number[] }
  | { type: "end"; winners: number[]; reason: string }
  | { type: "score"; scores: Score[] }
  | { type: "stand_in"; seat: number }
  | { type: "renamed"; from: string; to: string }
  | { type: "rematch"; waiting_for: string[] }
  | { type: "joined" | "away" | "back" | "host" | "challenger"; name: string }
  | { type: "left"; name: string; spectator?: boolean }
  | { type: "chat"; name: string; text: string }
  | { type: "muted"; name: string; muted: boolean }
  | { type: "hint"; winning: number[]; moves?: PileMove[] }
  | { type: "review"; mistakes: Mistake[] }
  | { type: "dismissed" | "bye"; reason: string }
  | { type: "notice"; text: string }
  | { type: "error"; code: string; reason: string }
  | { type: "tables"; tables: Listing[] }
  | ({ type: "stats" } & Stats)
  | { type: "top"; game: Game; players: Leader[] }
  | { type: "history"; games: PastGame[]; more: boolean }
  | ({ type: "replay" } & Replay)
  | { type: "lesson" | "daily"; number: number; of: number }
  | { type: "graduated"; course: string }
  | ({ type: "daily_end" } & DailyEnd)
  | { type: "progress"; progress: object }
  | ({ type: "standings" } & Standings)
  | { type: "export"; csv: string }
  | { type: "workbook"; xlsx: string }
  | { type: "pair"; round: number }
  | { type: "pair_break"; seconds: number }
  | { type: "pair_end"; winner: string | null }
  | { type: "hello" | "help" | "tip" | "logged_out" | "deleted" | "paused" }
  | { type: "banned" | "unrecorded" }
);

type Round = Start & {
  message: string;
  turn: Turn | null;
  /** On the clock of `performance.now`. */
  deadline: number | null;
  end: { winners: number[]; reason: string; message: string } | null;
  hint: { winning: number[]; moves?: PileMove[]; message: string } | null;
  daily: { number: number; of: number; result?: DailyEnd } | null;
  /** The pile that the list of amounts is for. */
  chosenPile: number;
  lesson: { text: string; number: number; of: number } | null;
  lifted: number;
  /** A move that the server has yet to confirm. */
  pending: { ply: number; take: number; pile?: number } | null;
  /** What the coach or the ratings have to say at the end. */
  note: string;
  challenger: string;
  /** Who has yet to ask for another round, once someone has. */
  waitingFor: string[] | null;
};

/** Chat or, with no name, news. */
type Line = { name?: string; text: string; at: number };

type Table = {
  code: string;
  game: Game;
  rules: string;
  /** The rules that the host has chosen for the next round. */
  next: string;
  seated: boolean;
  isPrivate: boolean;
  people: string[];
  headcount: number;
  away: Set<string>;
  seats: number;
  party: boolean;
  hosting: boolean;
  locked: boolean;
  qr: { link: string; rows: string[] } | null;
  round: Round | null;
  scores: Score[];
  /** Names, in the order in which they were given a colour. */
  colors: string[];
  pair: { round: number; breakEnds: number | null } | null;
  rating: { before: number; after: number | null } | null;
  log: Line[];
  unread: number;
  /** Chat that the server has yet to confirm. */
  unsent: string[];
  isChatOpen: boolean;
};

type Sheet =
  | { kind: "table" | "game" }
  | { kind: "daily"; result: DailyEnd }
  | { kind: "confirm"; question: string; label: string; action: () => void };

/** What a board shows. */
type Scene = {
  key: string;
  total: number;
  left: number;
  players: (Player & { color: number; tally: string; isTalking: boolean })[];
  you: number | null;
  toMove?: number;
  last: { ply: number; take: number; pile?: number } | null;
  lifted?: number;
  /** What the last move should have taken. */
  better?: number;
  tap?: (isLifted: boolean) => void;
  nim?: {
    start: number[];
    sizes: number[];
    /** The move that is on its way, or the one that the coach suggests. */
    lifted?: Partial<PileMove> | null;
    better?: PileMove;
    take?: (take: number, pile: number) => void;
  };
};

type Stage = {
  id: string;
  heading: string;
  tools?: Child[];
  rules: string;
  /** It lies over the rules. */
  advice?: string;
  status: string;
  mood?: string;
  clock?: Child;
  board: Child[];
  moves: Child[];
  rows?: number;
  extra?: Child[];
  chat?: Child;
};

type Child = Node | string | null | undefined | false;

interface Account {
  name: string;
  key: string;
}

interface Window {
  PasswordCredential?: new (form: HTMLFormElement) => Credential;
}
