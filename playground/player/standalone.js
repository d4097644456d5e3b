// Plays the scene that an exported page holds.

import { Stage } from "./stage.js";
import { Unpacker } from "./wire.js";

const packed = atob(document.getElementById("scene")?.textContent ?? "");
const stage = new Stage(() => {}, true);
document.body.append(stage.root);
stage.show(new Unpacker().unpack(Uint8Array.from(packed, (letter) => letter.charCodeAt(0)).buffer));
