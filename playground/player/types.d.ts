// The shapes that Python sends. playground/scene/ and playground/engine/messages.py is where each is explained.

type Numbers = ArrayLike<number>;

interface Track {
  op: "rows" | "product" | "mix" | "disagreeing" | "grid" | "pointer" | "ofPoint" | "polynomial" | "logOdds" | "highest" | "creases" | "written" | "sideBySide";
  args: any;
}

type Part = string | { number: Track; format: string } | { choice: Track; options: Readout[] };

interface Readout {
  parts: Part[];
}

interface Control {
  kind: "slider" | "field" | "lines" | "switch" | "select" | "segments" | "button" | "file" | "link";
  name: string;
  label: string;
  value?: string;
  position?: number;
  track?: [number, number, number];
  mark?: number;
  options?: { value: string; label: string; picture?: string }[];
  disabled?: boolean;
  help?: string;
  note?: string;
  style?: string;
  icon?: string;
  pressed?: boolean;
  once?: boolean;
  copies?: string;
  accept?: string;
  most_bytes?: number;
}

interface LayerSpec {
  traces: Record<string, any>[];
  layout: any;
  paced: boolean;
}

interface Handle {
  name: string;
  at: Track;
  label?: string;
  hint?: string;
  style?: string;
  carries?: Track[];
  id?: number;
}

interface Size {
  width: number;
  height: number;
}

/** From a place in the box from −1 to 1, to a pixel. */
type Project = (x: number, y: number, up: number) => number[];

interface SpaceLayout {
  camera: { input: string; angle: number[]; home: number[]; tilts: number[] };
  frame: number[][];
  profile: { name: string; values: Numbers; heights: Numbers };
  extent: number[];
  open: boolean;
  tallness: number;
  stretch: number;
  margin: { l: number; r: number; t: number; b: number };
  font: { family: string; size: number };
  card: string;
  halo: string;
}

interface Gesture {
  name: string;
  drags?: boolean;
  x?: Numbers;
  y?: Numbers;
  ids?: Numbers;
  handles?: Handle[];
  hover?: [Readout, Readout];
}

interface ViewSpec {
  name: string;
  title: string;
  controls: Control[];
  layers: LayerSpec[];
  legend: Readout;
  body: Readout;
  announce: Readout;
  describe: string;
  playhead: boolean;
  gesture: Gesture | null;
  span: [number, number] | null;
  folded: boolean | null;
  style: string;
  topic: string;
}

interface Command {
  number: number;
  epoch: number | null;
  play: boolean;
}

interface Kept {
  text: string;
  private: boolean;
  lasting?: boolean;
}

interface Scene {
  seq: number;
  took: number;
  regions: Record<string, ViewSpec[]>;
  total: number;
  ready: number;
  rate: number;
  transport: boolean;
  command: Command;
  palette: Record<string, string>;
  modes: string[];
  words: Record<string, string>;
  keys: Record<string, Input>;
  link: string;
  unsaved: boolean;
  keep: Record<string, Kept> | null;
  files: number[];
  download: { name: string; mime: string; content: Uint8Array<ArrayBuffer> } | null;
  span: [number, number] | null;
}

interface Attachment {
  id: number;
  name: string;
  size: number;
  bytes: Uint8Array;
}

/** One use of a control, or one movement of the pointer. `held` is true until the finger lifts. */
interface Input {
  name: string;
  value?: string;
  position?: number;
  place?: { x: number; y: number; id: number | null; dragged: boolean };
  file?: Attachment;
  held?: boolean;
}

interface Hello {
  query: string | null;
  kept: Record<string, string>;
  files: Attachment[];
  interrupted: boolean;
}

/** A way to an engine: a WebSocket, or anything that behaves as one. */
interface Line {
  send(message: Uint8Array): void;
  onopen: (() => void) | null;
  onmessage: ((event: { data: ArrayBuffer }) => void) | null;
  onclose: ((event: { code: number; reason: string }) => void) | null;
}

declare const Plotly: any;
