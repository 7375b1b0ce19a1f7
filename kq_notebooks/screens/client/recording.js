// The page host: a click leads to a frame that was recorded into this file.

import { htmlInput } from "./inputs.js";
import { mount } from "./screen.js";

const player = document.querySelector("main");
const packed = Uint8Array.from(atob(player.dataset.recording), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const recording = await new Response(unpacked).json();
delete player.dataset.recording;

let playing = [];

/** Only the parts that differ are handed on, as a server would do it. */
function recorded(key) {
  const before = new Set(playing);
  const now = new Set((playing = recording.frames[key] ?? playing));
  const gone = [...before].filter((n) => !now.has(n)).map((n) => [recording.parts[n][0], null]);
  const come = playing.filter((n) => !before.has(n)).map((n) => recording.parts[n]);
  return { n: 0, base: before.size ? 0 : null, parts: Object.fromEntries([...gone, ...come]) };
}

const recordedLink = mount(player, {
  post: ({ kind, key }) => queueMicrotask(() => recordedLink.receive(recorded(kind === "click" && key))),
  input: htmlInput,
  silence: () => false,
  shown() {
    for (const button of player.querySelectorAll("[data-key]")) {
      button.classList.toggle("kq-unrecorded", (button.inert = !(button.dataset.key in recording.frames)));
    }
  },
});
recordedLink.receive(recorded(Object.keys(recording.frames)[0]));
player.focus({ preventScroll: true });
