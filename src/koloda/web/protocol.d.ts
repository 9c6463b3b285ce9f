/** The parts of docs/protocol.md that the page reads. */

export type Value = string | number | boolean | null;
export type Pair = { attack: string; cover: string | null; given_up?: boolean; covers: string[] };

export interface View {
  players: number;
  dealer: number;
  options: Record<string, Value>;
  seat: number | null;
  turn: number | null;
  phase: string | null;
  move: number;
  round: number;
  hand: string[];
  counts: number[];
  known: string[][];
  discard: string[];
  out: number[][];
  // biome-ignore lint/suspicious/noExplicitAny: differs by game, and only that game's layout reads it
  table: any;
  legal_moves: string[];
  early_moves: string[];
}

export interface GameEvent {
  move: number;
  kind: string;
  seat: number | null;
  cards: (string | null)[];
  source: number | string | null;
  target: number | string | null;
  others: number[];
  on: string | null;
  number: number | null;
  text: string;
}

export interface Player {
  player: string | null;
  kind: "person" | "bot" | "open";
  name: string;
  level: string | null;
  you: boolean;
  host: boolean;
  present: boolean;
  team: number | null;
  fool: boolean;
  epaulettes: number;
}
export type TableSeat = Player & { ready: boolean; wins: number; losses: number };
export type DealSeat = Player & {
  stand_in: boolean;
  left: boolean;
  forward: string;
  can: string[];
};

export type Preview = { more: string[]; moves: string[] | null };
export type Outcome = {
  winners: number[];
  losers: number[];
  places: number[];
  gave_up: number | null;
};

export interface Proof {
  commitment: string;
  secret: string;
  contributions: string[];
  seed: string;
  cards: number;
  deck: string[];
}

export interface Deal {
  id: string;
  number: number;
  game: string;
  seats: DealSeat[];
  yours: number[];
  asked: number[];
  seat: number | null;
  view: View | null;
  headline: string;
  events: GameEvent[];
  continues: boolean;
  picks: Record<string, Preview>;
  waiting: { move: string; on: string | null }[];
  passing: boolean;
  clock: { seat: number; seconds: number; left: number } | null;
  commitment: string | null;
  wants_entropy: boolean;
  outcome: Outcome | null;
  proof: Proof | null;
  record: string | null;
  hints?: boolean;
  can_take_back?: boolean;
  practice?: boolean;
  absent?: string[];
  gentle?: boolean;
}

export interface Table {
  id: string;
  status: "lobby" | "preparing" | "shuffling" | "playing" | "over";
  game: string;
  options: Record<string, Value>;
  clock: number;
  strict: boolean;
  pace: string;
  hints?: boolean;
  gentle?: boolean;
  seats: TableSeat[];
  deals: number;
  draws: number;
  cut_offered: boolean;
  onlookers: number;
}

export interface State {
  you: { host: boolean; seats: number[]; can: string[] };
  table: Table;
  deal: Deal | null;
}
export type Dealt = State & { deal: Deal };

export type Said = { player: string | null; name: string; text: string; emoji: string | null };

export interface Option {
  name: string;
  label: string;
  help: string;
  default: Value;
  values: { value: Value; text: string }[];
}

export interface Game {
  name: string;
  title: string;
  blurb: string;
  players: { least: number; most: number; default: number };
  skill: boolean;
  has_fool: boolean;
  options: Option[];
}

export interface Catalogue {
  games: Game[];
  levels: { name: string; text: string }[];
  default_level: string;
  paces: { name: string; text: string }[];
  clocks: number[];
  phrases: { id: string; text: string }[];
  reactions: { id: string; emoji: string; text: string }[];
  limits: { name: number; seats: number };
}

export interface Share {
  link: string | null;
  qr: string | null;
  can_open: boolean;
  text: string;
  elsewhere: string | null;
}

export interface Listed {
  id: string;
  game: string;
  title: string;
  status: Table["status"];
  names: string[];
  your_turn: boolean;
  updated: number;
  last: { id: string; game: string; seats: number[] } | null;
}

export interface Hint {
  deal: string;
  at: number;
  move: string;
  then: string[];
  chances: number;
  exact: boolean;
  reason: string | null;
}

export interface Frame {
  view: View;
  events: GameEvent[];
  text: string;
  note: string;
  moves: string[];
  refusals: Record<string, string>;
}
export type Lesson = { game: string; names: string[]; recap: string; frames: Frame[] };
