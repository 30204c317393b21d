// What passes between the player and a source of states. The Rust in the folder above writes these.

/** In the picture's units. */
export type Point = [x: number, y: number];
/** Runs of straight lines. Between two runs, the piece is not seen. */
export type Way = Point[][];
/** N, NE, E, SE, S, SW, W, NW, up and down, from 0. */
export type Dir = number;

/** A drawing in its place on the board. */
export interface Stamp {
  /** Within a track, the stamps of two states that have one key are one thing, which moves. */
  key: number;
  /** An index into the stage's drawings. */
  drawing: number | null;
  at: Point;
  angle: number;
  /** For someone who cannot see it. */
  words: string;
}

/** One of several taps that make a move together. */
export interface SeriesTap {
  /** Any of these will do. */
  taps: Point[];
  /** The piece that it sends there, and where that stands. */
  sends: [piece: number, from: Point] | null;
}

/** A move, and the gestures that ask for it. With one thing in hand, each gesture has one offer. */
export interface Offer {
  /** As `maze solve` writes it. A comment tells apart those of one position that are alike. */
  text: string;
  /** In words, it is the verb, the name of the piece, and the rest. */
  verb: string;
  rest: string;
  piece: number | null;
  /** The cells of what is taken hold of. */
  grip: Point[] | null;
  /** Whether it can be made with nothing in hand. */
  isDirect: boolean;
  needsButton: boolean;
  dir: Dir | null;
  /** Its direction, if a key or a swipe that way means this move. */
  key: Dir | null;
  taps: Point[];
  /** Where the thing that it moves starts and ends. */
  carry: [Point, Point] | null;
  /** If there are any, it is made by all of these taps, and in no other way. */
  series: SeriesTap[];
  /** By piece, the ways that are not one straight line. */
  ways: [piece: number, way: Way][];
  cost: number;
  /** Why it is refused, if it is; and the cell to blame. */
  reason: string | null;
  culprit: Point | null;
}

/** All that the player needs of a level, apart from its states. */
export interface Stage {
  briefing: string[];
  bounds: [corner: Point, size: Point];
  /** The width of a cell. */
  cell: number;
  /** The middle of each floor's first cell, the way to the next column and row, and their numbers. */
  grid: { floors: Point[]; pitch: Point; size: Point } | null;
  /** By direction, in degrees clockwise from straight up. */
  bearings: (number | null)[];
  /** A point on each bar. */
  bars: Point[];
  fixed: Stamp[];
  /**
   * `drawings` are by key, and `null` for a piece whose look reads the state. `cells` are those
   * that each of its stamps covers.
   */
  pieces: { name: string; drawings: (number | null)[] | null; cells: Point[] }[];
  /** The piece that is "you". */
  player: number | null;
  goal: { stamps: Stamp[]; size: Point; words: string } | null;
  legend: { icons: string[]; name: string }[];
  directions: Dir[];
  /** The words of moves that have a button from the start. */
  buttons: string[];
  needsPointer: boolean;
  /** Whether directions make moves with nothing in hand. */
  isSteered: boolean;
  /** Whether every move costs 1, so that a cost is a number of moves. */
  countsMoves: boolean;
  lessons: {
    name: string;
    means:
      | "drag"
      | "transfer"
      | "shift"
      | "visit"
      | "pick"
      | "tap"
      | "series"
      | "direction"
      | "swipe"
      | "button";
    effect: string;
  }[];
  /** SVG that defines the sprites to which the drawings and the icons refer. */
  sprites: string;
  /** SVG, in which users' text is already escaped. A source may add to them as play goes on. */
  drawings: [depth: number, markup: string][];
}

/** One state: what it looks like, and which moves it offers. */
export interface Position {
  /** A number or a hash, which tells apart states that look alike. */
  state: number;
  /** A track has the stamps of one thing. The first are the pieces', in the stage's order. */
  tracks: Stamp[][];
  offers: Offer[];
  isGoal: boolean;
}

/** The key and the place of a stamp of a tile. */
export type Seat = [key: number, at: Point];

/** Some things that happen at once, in the course of a move. */
export interface Beat {
  /** How things stand after it. */
  tracks: Stamp[][];
  ways: Offer["ways"];
  /** For tiles that are carried: the stamp that showed each, and the one that does now. */
  handovers: [from: Seat, to: Seat][];
  /** Whether it goes straight on from the beat before it, with no rest. */
  flows: boolean;
}

/** A beat with only the tracks that it changes. */
export type BeatChanges<Value = Stamp[]> = Omit<Beat, "tracks"> & {
  changes: [track: number, value: Value][];
};

/** What is known of the best way to win from a position. */
export type Advice =
  | { kind: "best"; cost: number; move: string | null }
  /** The route is not proved to be the best. */
  | { kind: "found"; cost: number; move: string | null }
  | { kind: "lost" }
  | { kind: "unknown"; why: string };

/** Gives the player a level's positions. */
export interface Source<P extends Position = Position> {
  stage: Stage;
  start(): Promise<P>;
  /** `offer` is one of the position's, and is not refused. */
  make(position: P, offer: Offer): Promise<P>;
  /** What one of the position's offers does. A refused one has the beats before its refusal. */
  beats(position: P, offer: Offer): Promise<Beat[]>;
  advise(position: P): Promise<Advice>;
}

/** An entry in the player's list of levels. */
export interface Level {
  name: string;
  /** A game is saved under this, so it must change with what the level means, and only then. */
  id: string;
  open(): Promise<Source>;
}

/**
 * What a gesture comes to: a move, which may be refused; something to take in hand; the taps of a
 * series so far; or words.
 */
export type Intent =
  { offer: Offer } | { hold: string | null } | { tapped: Point[] } | { say: string };
