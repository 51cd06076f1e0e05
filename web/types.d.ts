// The parts of JSON mode that the page reads. For the type checker only; it is not served.

type Game = "21" | "31" | "mystery";
type Rules = { total: number; takes: number[]; last: "loses" | "wins" };
type Player = { name: string; bot: boolean; away: boolean };
type Turn = { ply: number; seat: number; left: number; legal: number[]; clock?: number };
type Mistake = { ply: number; seat: number; left: number; take: number; winning: number[] };
type Score = { name: string; wins: number; losses: number };
type Rating = { value: number; deviation: number };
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
type Replay = PastGame & { rules: Rules; moves: number[]; mistakes: Mistake[] | null };
type Start = {
  code: string;
  game: Game;
  rules: Rules;
  players: Player[];
  you: number | null;
  moves: number[];
  left: number;
  resume: string | null;
  round: number;
};

type Told = { message: string; at: number } & (
  | { type: "hello"; name: string }
  | { type: "welcome"; name: string; registered: boolean; lang: string }
  | { type: "registered" | "new_key"; name: string; key: string; encrypted: boolean }
  | { type: "waiting"; game: Game; seconds: number }
  | { type: "table"; code: string; game: Game; resume: string | null }
  | { type: "room"; players: string[]; seats: number; hosting: boolean }
  | { type: "qr"; link: string; rows: string[] }
  | { type: "locked"; locked: boolean }
  | ({ type: "start" } & Start)
  | ({ type: "turn" } & Turn)
  | { type: "move"; seat: number; take: number; left: number }
  | { type: "end"; winners: number[] }
  | { type: "score"; scores: Score[] }
  | { type: "stand_in" | "away" | "back"; seat: number }
  | { type: "renamed"; from: string; to: string }
  | { type: "rematch" | "host"; name: string }
  | { type: "chat"; name: string; text: string }
  | { type: "muted"; name: string; muted: boolean }
  | { type: "hint"; winning: number[] }
  | { type: "review"; mistakes: Mistake[] }
  | { type: "dismissed" | "bye"; reason: string }
  | { type: "error"; code: string; reason: string }
  | { type: "tables"; tables: Listing[] }
  | ({ type: "stats" } & Stats)
  | { type: "top"; game: Game; players: Leader[] }
  | { type: "history"; games: PastGame[]; more: boolean }
  | ({ type: "replay" } & Replay)
  | { type: "lesson" | "graduated" | "tip" | "pair" | "pair_break" | "pair_end" }
  | { type: "logged_out" | "deleted" | "undeleted" | "joined" | "left" | "hurry" }
  | { type: "here" | "paused" | "idle" | "stopping" }
);

type Round = Start & {
  message: string;
  turn: Turn | null;
  /** On the clock of `performance.now`. */
  deadline: number | null;
  end: { winners: number[]; message: string } | null;
  hint: { winning: number[]; message: string } | null;
  mistakes: Mistake[] | null;
  wantsRematch: boolean;
};

type Table = {
  code: string;
  game: Game;
  rules: string;
  seated: boolean;
  people: string[];
  seats: number;
  hosting: boolean;
  locked: boolean;
  qr: { link: string; rows: string[] } | null;
  round: Round | null;
  scores: Score[];
  /** What the coach or the ratings have to say. */
  note: string;
  log: { name?: string; text: string }[];
};

type Child = Node | string | null | undefined | false;
