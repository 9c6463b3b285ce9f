/** Written by scripts/protocol_types.py from koloda.table.protocol. Do not edit. */

export type Value = boolean | number | string;

export type Answer =
  | State
  | Diff
  | Ack
  | Error
  | Previewed
  | Returned
  | Said
  | Pong;

export type Request =
  | HelloRequest
  | MoveRequest
  | WithdrawRequest
  | TakeBackRequest
  | RedoRequest
  | GiveUpRequest
  | StandInRequest
  | ForwardRequest
  | SitRequest
  | RenameRequest
  | LeaveRequest
  | DealRequest
  | RestartRequest
  | CutRequest
  | ClaimHostRequest
  | EntropyRequest
  | SetupRequest
  | SeatRequest
  | SwapSeatsRequest
  | HostRequest
  | PreviewRequest
  | LookRequest
  | LangRequest
  | SayRequest
  | NudgeRequest
  | PingRequest;

export interface You {
  host: boolean;
  seats: number[];
  can: string[];
  cannot_sit: string | null;
}

export interface TableSeat {
  player: string | null;
  person: string | null;
  kind: "bot" | "open" | "person";
  name: string;
  level: string | null;
  character: number | null;
  portrait: number | null;
  you: boolean;
  host: boolean;
  present: boolean;
  fool: boolean;
  epaulettes: number;
  team: number | null;
  ready: boolean;
  wins: number;
  losses: number;
}

export interface HeldUp {
  player: string | null;
  seat: number | null;
  you: boolean;
  text: string;
}

export interface Suggestion {
  level: string;
  seats: number[];
  text: string;
}

export interface Table {
  id: string;
  status: "lobby" | "over" | "playing" | "preparing" | "shuffling";
  game: string;
  options: Record<string, boolean | number | string>;
  clock: number;
  strict: boolean;
  pace: string;
  hints: boolean;
  gentle: boolean;
  rated: boolean;
  public: boolean;
  origin: "friends" | "quick" | "round";
  seats: TableSeat[];
  deals: number;
  draws: number;
  cut_offered: boolean;
  onlookers: number;
  held_up: HeldUp | null;
  suggestion: Suggestion | null;
}

export interface GameEvent {
  by_bot?: boolean;
  cards: (string | null)[];
  kind: string;
  move: number;
  number: number | null;
  on: string | null;
  others: number[];
  seat: number | null;
  source: number | string | null;
  target: number | string | null;
  text: string;
}

export interface Preview {
  more: string[];
  moves: string[] | null;
}

export interface WaitingMove {
  move: string;
  on: string | null;
}

export interface Clock {
  seat: number;
  seconds: number;
  left: number;
}

export interface DealSeat {
  player: string | null;
  person: string | null;
  kind: "bot" | "open" | "person";
  name: string;
  level: string | null;
  character: number | null;
  portrait: number | null;
  you: boolean;
  host: boolean;
  present: boolean;
  fool: boolean;
  epaulettes: number;
  team: number | null;
  left: boolean;
  stand_in: boolean;
  stand_in_for: "asked" | "away" | "clock" | "idle" | null;
  forward: "auto" | "end" | "off";
  contributed: boolean;
  can: string[];
}

export interface View {
  counts: number[];
  dealer: number;
  discard: string[];
  early_moves: string[];
  game: string;
  hand: string[];
  known: string[][];
  legal_moves: string[];
  move: number;
  options: Record<string, boolean | number | string>;
  out: number[][];
  phase: string | null;
  players: number;
  result: Record<string, any> | null;
  round: number;
  seat: number | null;
  table: any;
  turn: number | null;
}

export interface Outcome {
  winners: number[];
  losers: number[];
  places: number[];
  stalled: boolean;
  gave_up: number | null;
}

export interface Proof {
  method: number;
  commitment: string;
  secret: string;
  contributions: string[];
  seed: string;
  cards: number;
  options: Record<string, boolean | number | string>;
  deck: string[];
}

export interface BareEvent {
  cards: (string | null)[];
  kind: string;
  move: number;
  number: number | null;
  on: string | null;
  others: number[];
  seat: number | null;
  source: number | string | null;
  target: number | string | null;
}

export interface Deal {
  headline: string;
  events: GameEvent[];
  continues: boolean;
  asked: number[];
  picks: Record<string, Preview>;
  waiting: WaitingMove[];
  passing: boolean;
  clock: Clock | null;
  can_take_back: boolean;
  id: string;
  number: number;
  game: string;
  seats: DealSeat[];
  yours: number[];
  seat: number | null;
  view: View | null;
  packed?: Record<string, any>;
  hints: boolean;
  can_redo: boolean;
  practice: boolean;
  gentle: boolean;
  rated: boolean;
  contest: boolean;
  absent: string[];
  bot_moves: ([number, number, number | null])[];
  cut_by: string | null;
  commitment: string | null;
  wants_entropy: boolean;
  outcome: Outcome | null;
  proof: Proof | null;
  record: string | null;
  opening?: BareEvent[];
}

export interface Notice {
  kind: "back" | "cut" | "host" | "left" | "renamed" | "restart" | "sat" | "setup" | "stand_in" | "timeout";
  player: string | null;
  text: string;
}

export interface State {
  type: "state";
  version: number;
  you: You;
  table: Table;
  deal: Deal | null;
  notices: Notice[];
}

export interface Play {
  headline: string;
  events: GameEvent[];
  continues: boolean;
  asked: number[];
  picks: Record<string, Preview>;
  waiting: WaitingMove[];
  passing: boolean;
  clock: Clock | null;
  can_take_back: boolean;
}

export interface Position {
  counts: number[];
  discard: string[];
  early_moves: string[];
  hand: string[];
  legal_moves: string[];
  move: number;
  out: number[][];
  phase: string | null;
  result: Record<string, any> | null;
  round: number;
  seat: number | null;
  table: any;
  turn: number | null;
}

export interface Diff {
  type: "diff";
  version: number;
  deal: Play;
  view: Position;
  known: string[][] | null;
}

export interface Ack {
  type: "ack";
  id: string;
}

export interface Error {
  type: "error";
  id: string | null;
  code: "forbidden" | "illegal" | "malformed" | "not_found" | "outdated" | "protocol" | "refused" | "token" | "too_fast" | "too_large" | "unavailable";
  text: string;
}

export interface Previewed {
  type: "preview";
  id: string | null;
  picked: string[];
  more: string[];
  moves: string[] | null;
}

export interface Returned {
  type: "returned";
  seat: number;
  moves: string[];
  text: string;
}

export interface Said {
  type: "said";
  player: string;
  name: string;
  phrase: string;
  text: string;
  emoji: string | null;
  to_you: boolean;
}

export interface Pong {
  type: "pong";
}

export interface HelloRequest {
  type: "hello";
  protocol: number;
  lang?: string;
  packed?: boolean;
  diffs?: boolean;
  token?: any;
}

export interface MoveRequest {
  type: "move";
  id: string;
  deal: number;
  round: number;
  moves: string[];
  seat?: number | null;
  on?: string | null;
  seen?: number | null;
}

export interface WithdrawRequest {
  type: "withdraw";
  id: string;
  deal: number;
  seat?: number | null;
  moves?: string[];
}

export interface TakeBackRequest {
  type: "take_back";
  id: string;
  deal: number;
  seat?: number | null;
}

export interface RedoRequest {
  type: "redo";
  id: string;
  deal: number;
  seat?: number | null;
}

export interface GiveUpRequest {
  type: "give_up";
  id: string;
  deal: number;
  seat?: number | null;
}

export interface StandInRequest {
  type: "stand_in";
  id: string;
  deal: number;
  on: boolean;
  seat?: number | null;
}

export interface ForwardRequest {
  type: "forward";
  id: string;
  deal: number;
  mode: "auto" | "end" | "off";
  seat?: number | null;
}

export interface SitRequest {
  type: "sit";
  id: string;
  name?: string;
  seat?: number | null;
  portrait?: number | null;
}

export interface RenameRequest {
  type: "rename";
  id: string;
  name: string;
  seat?: number | null;
  portrait?: number | null;
}

export interface LeaveRequest {
  type: "leave";
  id: string;
  seat?: number | null;
}

export interface DealRequest {
  type: "deal";
  id: string;
}

export interface RestartRequest {
  type: "restart";
  id: string;
  deal: number;
}

export interface CutRequest {
  type: "cut";
  id: string;
  seat?: number | null;
}

export interface ClaimHostRequest {
  type: "claim_host";
  id: string;
}

export interface EntropyRequest {
  type: "entropy";
  id: string;
  commitment: string;
  value: string;
}

export interface SetupRequest {
  type: "setup";
  id: string;
  game?: string;
  players?: number;
  options?: Record<string, string | number | boolean>;
  clock?: number;
  strict?: boolean;
  pace?: string;
  hints?: boolean;
  gentle?: boolean;
  rated?: boolean;
  public?: boolean;
}

export interface SeatRequest {
  type: "seat";
  id: string;
  seat: number;
  bot: string | null;
  character?: number | null;
}

export interface SwapSeatsRequest {
  type: "swap_seats";
  id: string;
  seat: number;
  other: number;
}

export interface HostRequest {
  type: "host";
  id: string;
  seat: number;
}

export interface PreviewRequest {
  type: "preview";
  moves: string[];
  id?: string;
}

export interface LookRequest {
  type: "look";
  seat: number | null;
  id?: string;
}

export interface LangRequest {
  type: "lang";
  lang: string;
  id?: string;
}

export interface SayRequest {
  type: "say";
  phrase: string;
  seat?: number | null;
  id?: string;
}

export interface NudgeRequest {
  type: "nudge";
  id?: string;
}

export interface PingRequest {
  type: "ping";
  id?: string;
}

export interface Player {
  player: string | null;
  person: string | null;
  kind: "bot" | "open" | "person";
  name: string;
  level: string | null;
  character: number | null;
  portrait: number | null;
  you: boolean;
  host: boolean;
  present: boolean;
  fool: boolean;
  epaulettes: number;
  team: number | null;
}

export interface Character {
  id: number;
  level: string;
  name: string;
}

export interface Choice {
  text: string;
  value: boolean | number | string;
}

export interface Option {
  default: boolean | number | string;
  help: string;
  label: string;
  name: string;
  needs: string | null;
  values: Choice[];
}

export interface Players {
  default: number;
  least: number;
  most: number;
}

export interface RuleSet {
  help: string;
  name: string;
  options: Record<string, boolean | number | string>;
  players: number | null;
  title: string;
}

export interface Topic {
  blurb: string;
  name: string;
  title: string;
}

export interface Game {
  blurb: string;
  bot_ratings: Record<string, number>;
  gentle: boolean;
  has_fool: boolean;
  lesson: boolean;
  name: string;
  offers_cut: boolean;
  options: Option[];
  players: Players;
  round_name: string;
  rule_sets: RuleSet[];
  skill: boolean;
  title: string;
  topics: Topic[];
}

export interface Named {
  name: string;
  text: string;
}

export interface Limits {
  message: number;
  name: number;
  seats: number;
}

export interface Phrase {
  id: string;
  text: string;
}

export interface Reaction {
  emoji: string;
  id: string;
  text: string;
}

export interface Catalogue {
  characters: Character[];
  clocks: number[];
  default_level: string;
  games: Game[];
  lang: string;
  languages: string[];
  levels: Named[];
  limits: Limits;
  paces: Named[];
  phrases: Phrase[];
  protocol: number;
  reactions: Reaction[];
  version: string;
}

export interface LastDeal {
  game: string;
  id: string;
  seats: number[];
}

export interface Listed {
  contest: boolean;
  game: string;
  has_hand: boolean;
  has_seat: boolean;
  id: string;
  last: LastDeal | null;
  names: string[];
  status: "lobby" | "over" | "playing" | "preparing" | "shuffling";
  title: string;
  updated: number;
  your_turn: boolean;
}

export interface FamilyMember {
  code: string | null;
  id: string;
  link: string | null;
  name: string;
  opened: boolean;
  portrait: number | null;
  qr: string | null;
  settings: Record<string, any>;
}

export interface Welcome {
  known: boolean;
  maker: boolean;
  name: string;
  portrait: number | null;
  seated: boolean;
  settings: Record<string, any>;
}

export interface Seek {
  game: string;
  id: string;
  level: string;
  options: Record<string, boolean | number | string>;
  players: number;
  table: string | null;
  waited: number;
}

export interface OpenTable {
  clock: number;
  game: string;
  host: string;
  id: string;
  options: Record<string, boolean | number | string>;
  people: number;
  playing: boolean;
  portrait: number | null;
  rated: boolean;
  seats: number;
}

export interface ShownRating {
  games: number;
  provisional: boolean;
  rating: number;
  uncertainty: number;
}

export interface Me {
  blocked: string[];
  has_recovery: boolean;
  muted: string[];
  name: string;
  name_locked: boolean;
  player: string;
  portrait: number | null;
  public: boolean;
  puzzles: Record<string, any>;
  ratings: Record<string, ShownRating>;
  settings: Record<string, any>;
  training: Record<string, any>;
}

export interface Device {
  added: number;
  id: string;
  label: string;
  seen: number;
  this: boolean;
}

export interface Code {
  code: string;
  link: string | null;
  qr: string | null;
  seconds: number | null;
}

export interface Seated {
  character: number | null;
  level: string | null;
  name: string;
  portrait: number | null;
  result: "draw" | "loss" | "win";
  team: number | null;
  you: boolean;
}

export interface PlayedGame {
  change: number | null;
  deal: string;
  ended: number;
  game: string;
  gave_up: number | null;
  practice: boolean;
  rated: boolean;
  rating: number | null;
  record: string;
  result: "draw" | "loss" | "win" | null;
  seat: number;
  seats: Seated[];
  table: string;
}

export interface History {
  games: PlayedGame[];
  next: string | null;
}

export interface DayPlayed {
  day: string;
  draws: number;
  losses: number;
  rating: number | null;
  uncertainty: number | null;
  wins: number;
}

export interface Rival {
  character: number | null;
  draws: number;
  level: string | null;
  losses: number;
  name: string;
  player: string | null;
  portrait: number | null;
  wins: number;
}

export interface GameStatistics {
  best_streak: number;
  days: DayPlayed[];
  deals: number;
  draws: number;
  fool: number | null;
  game: string;
  losses: number;
  rating: ShownRating | null;
  rivals: Rival[];
  streak: number;
  wins: number;
}

export interface Profile {
  games: GameStatistics[];
  name: string;
  player: string;
  portrait: number | null;
}

export interface Leader {
  games: number;
  name: string;
  player: string;
  portrait: number | null;
  provisional: boolean;
  rating: number;
  uncertainty: number;
}

export interface Leaderboard {
  bots: Record<string, number>;
  game: string;
  players: Leader[];
}

export interface Statistics {
  games: GameStatistics[];
}

export interface TournamentGame {
  board: number;
  dealt: boolean;
  first: number;
  manner: "clock" | "gave_up" | "played" | null;
  played: "draw" | "first" | "neither" | "second" | null;
  replays: number;
  result: "draw" | "first" | "neither" | "second" | null;
  round: number;
  ruled: boolean;
  second: number | null;
  table: string | null;
}

export interface TournamentPlayer {
  name: string;
  number: number;
  place: number;
  points: number;
  portrait: number | null;
  status: "in" | "left" | "removed";
  tie_breaks: number[];
}

export interface Terms {
  title: string;
  system: "all" | "swiss";
  game: string;
  options: Record<string, boolean | number | string>;
  clock: number;
  strict: boolean;
  rated: boolean;
  closed: boolean;
}

export interface TournamentReader {
  cannot_enter: string | null;
  game: TournamentGame | null;
  number: number | null;
  organiser: boolean;
  status: "in" | "left" | "removed" | null;
}

export interface TournamentView {
  all_met: boolean;
  finished: boolean;
  games: TournamentGame[];
  id: string;
  players: TournamentPlayer[];
  round: number;
  rounds_advised: number;
  stamp: string;
  terms: Terms;
  tie_breaks: string[];
  title: string;
  undecided: number;
  values: Record<string, (boolean | number | string)[]>;
  you: TournamentReader;
}

export interface TournamentTable {
  board: number;
  round: number;
  ruling: "draw" | "first" | "neither" | "second" | null;
  tournament: string;
}

export interface TournamentLine {
  finished: boolean;
  game: string;
  id: string;
  idle: number;
  organiser: boolean;
  playing: boolean;
  round: number;
  table: string | null;
  title: string;
}

export interface MyTournaments {
  at_table: TournamentTable | null;
  tournaments: TournamentLine[];
}

export interface PastDeal {
  cut_by: number | null;
  ended: number;
  game: string;
  id: string;
  names: string[];
  number: number;
  outcome: Outcome;
  record: string;
  seats: number[];
}

export interface PastDeals {
  deals: PastDeal[];
  next: number | null;
}

export interface BotRequest {
  level: string;
  character?: number | null;
}

export interface NewTableRequest {
  game: string;
  name?: string;
  portrait?: number | null;
  bots?: (BotRequest | null)[];
  start?: boolean;
  level?: string;
  players?: number;
  options?: Record<string, string | number | boolean>;
  clock?: number;
  strict?: boolean;
  pace?: string;
  hints?: boolean;
  gentle?: boolean;
  rated?: boolean;
  public?: boolean;
}

export interface Share {
  can_close: boolean;
  can_open: boolean;
  elsewhere: string | null;
  link: string | null;
  qr: string | null;
  reach: "address" | "machine" | "network";
  text: string;
}

export interface Hint {
  at: number;
  chances: number;
  deal: string;
  exact: boolean;
  move: string;
  reason: string | null;
  then: string[];
}

export interface Frame {
  answers: Record<string, string>;
  events: GameEvent[];
  hands: string[][] | null;
  mistakes: Record<string, string>;
  moves: string[];
  note: string;
  refusals: Record<string, string>;
  text: string;
  view: View;
}

export interface Lesson {
  frames: Frame[];
  game: string;
  name: string;
  names: string[];
  options: Record<string, boolean | number | string>;
  recap: string;
}
