// The API's documents, as far as the page reads them.

type Kind = "item" | "item_state" | "location" | "reason" | "how" | "interaction";
type Status = "queued" | "running" | "paused" | "done" | "failed" | "cancelled";
type Children = import("preact").ComponentChildren;
type Params = Record<string, string | undefined>;
type Fields = Record<string, string>;
type Line = { id: string; text: string };

type StoryEvent = Line & {
  open: boolean;
  effects_unverified: boolean;
  pinned: boolean;
  keep?: boolean;
  author: string;
};
type Scene = Line & { events: string[]; author: string; stale: boolean };
type Condition = Line & {
  kind: Kind;
  given: boolean;
  established_by?: string;
  enables: string[];
  ended_by: string[];
  citation?: { block: number; quote: string; stale: boolean };
};
type Usage = { calls: number; prompt_tokens: number; completion_tokens: number };
type Stamp = { revision: number; status: Status; k: number; skeleton: string[] };
type Plan = Stamp & {
  id: string;
  world: string;
  language: string;
  manuscript?: string;
  events: StoryEvent[];
  conditions: Condition[];
  scenes: Scene[];
};
type Fault = { kind: string; events: string[]; message: string; key: string; plan?: string };
type Check = { faults: Fault[]; intended: Fault[]; unchecked: { message: string }[] };
type View = {
  plan: Plan;
  check: Check;
  lanes: Record<string, number>;
  undo: { text: string; by_job: boolean } | null;
};
type Why = Record<"causes" | "effects", (Line & { steps: number })[]>;
type Preview = { parts: Record<string, number[]>; skeletons: Record<number, string[]> };
type Previews = { revision: number; english: boolean; default: Preview; paper: Preview[] };

type Job = {
  id: string;
  kind: string;
  plan: string | null;
  status: Status;
  model: string;
  created: string;
  params: { slots?: { id: string; words: number; events: string[] }[] };
  result: { event?: string; alternatives?: { number: number; events: Line[] }[] } | null;
  usage: Usage;
  progress: { message: string; done: number | null; total: number | null };
  partial: string | null;
  reason: string | null;
  failures: string[];
};
type News = { jobs: Job[]; plan: Stamp | null; coming: string[]; problem: string | null };
type Readiness = {
  ready: boolean;
  model_installed: boolean;
  steps: { title: string; state: string; problem: string | null }[];
};

type Work = { id: string; world: string; created: string } & (
  | { kind: "plan"; ending: string; status: Status; events: number; canon: boolean }
  | { kind?: "manuscript"; title: string; words: number; chapters: number }
);
type Entity = { name: string; kind: string; aliases: string[]; description: string; trial: boolean };
type WorldRow = { name: string } & Record<"entities" | "facts" | "plans" | "manuscripts", number>;
type World = Record<"characters" | "places" | "items", Entity[]> & {
  name: string;
  description: string;
  facts: Line[];
  state: Line[];
  canon: { id: string; ending: string }[];
};
type ArcStep = Line & { because: string[]; changes: string[] };
type Arc = { plans: { id: string; ending: string; canon: boolean; events: ArcStep[] }[] };

type Block = { index: number; sentences: string[]; summary: string[]; storyline: string[] };
type Manuscript = {
  id: string;
  title: string;
  world: string;
  revision: number;
  words: number;
  chapters: string[];
  chapter_blocks: number[];
  left_out: string[];
  characters: Entity[];
  blocks: Block[];
  suggestions: { id: string; at: number; storyline: string[]; sentences: string[] }[];
  bridges: { id: string; ending: string }[];
};
