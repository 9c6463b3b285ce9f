/** A file of a build. */
export interface Entry {
  hash: string;
  size: number;
  type: string;
}

/** `site.json`. A build's files are under its id, and never change. */
export interface Listing {
  koloda: string;
  build: string;
  files: Record<string, Entry>;
  /** Added by `koloda serve --site`, whose own first page is then one folder up. */
  served?: boolean;
}

/** The build that opens next, and when it became so. */
export interface Installed {
  build: string;
  at: number;
}

/** Why a file cannot be had or kept. It is `gone` when the host has moved on to another build. */
export type Failure = "broken" | "gone" | "full";

export interface Status {
  engine: "starting" | "ready" | "old" | "failed";
  /** The share that has come of the files that the engine is waiting for. */
  loading: number | null;
  stalled: Failure | null;
  /** Whether the player has asked for something that needs the engine. */
  wanted: boolean;
  storage: "working" | "memory" | "full" | "failing";
  persistent: boolean;
  installable: boolean;
  copy: "unknown" | "saving" | "ready" | "broken" | "full" | "insecure" | "refused";
  /** The share of the offline copy that is saved. */
  saved: number;
  update: "none" | "ready" | "broken" | "full";
}

/** Each is a method of `koloda.offline.worker.Worker`, with its arguments; except "retry". */
export type Call =
  | ["request", number, string, string, Uint8Array]
  | ["cancel" | "close", number]
  | ["open" | "receive", number, string]
  | ["changed_elsewhere", string]
  | ["retry"];

export type Reply =
  | ["status", Partial<Status>]
  | ["crashed"]
  | ["unloaded"]
  | ["line" | "message", number, string]
  | ["answer", number, number, string, string]
  | ["failed", number]
  | ["closed", number, number];

export interface LifecycleEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** What the service worker uses of its global object, whose own types clash with a page's. */
export interface ServiceWorkerScope {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate", listener: (event: LifecycleEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
}

export interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}
