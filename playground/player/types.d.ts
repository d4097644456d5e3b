// The shapes that Python sends. playground/views/ is where each is explained.

type Numbers = ArrayLike<number>;

interface Track {
  op: "rows" | "product" | "mix" | "disagreeing" | "grid";
  args: any;
}

type Part = string | { number: Track; format: string } | { choice: Track; options: Readout[] };

interface Readout {
  parts: Part[];
}

interface Control {
  kind: "slider" | "number" | "switch" | "select" | "segments" | "button";
  name: string;
  label: string;
  value?: any;
  text?: string;
  range?: [number, number, number];
  options?: [string, string][];
  disabled?: boolean;
  help?: string;
  note?: string;
  mark?: number;
}

interface LayerSpec {
  traces: Record<string, any>[];
  layout: any;
  paced: boolean;
}

interface Gesture {
  name: string;
  drags?: boolean;
  x?: Numbers;
  y?: Numbers;
  ids?: Numbers;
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
}

interface Command {
  number: number;
  epoch: number | null;
  play: boolean;
  only_at_end: boolean;
}

interface Scene {
  total: number;
  ready: number;
  rate: number;
  unsaved: boolean;
  transport: boolean;
  palette: Record<string, string>;
  large: boolean;
  keys: Record<string, Input>;
  panels: Record<string, Record<string, ViewSpec[]>>;
  words: Record<string, string>;
  command: Command;
  // Only from a live server:
  seq?: number;
  link?: string;
  page?: number;
  keepsake?: string;
}

/** One movement of a control or of the pointer. `held` is true until the finger lifts. */
interface Input {
  name: string;
  value?: any;
  held?: boolean;
}

declare const Plotly: any;
