// The elements of a game's screen, before any level has filled them.
import { iconMarkup } from "./elements.js";

/** @type {(tool: "undo" | "restart" | "hint" | "next", label: string) => string} */
const toolMarkup = (tool, label) =>
  `<button data-tool="${tool}">${iconMarkup(tool)}${label}</button>`;

export const SCREEN_MARKUP = `
<div class="table">
  <header>
    <hgroup><h1></h1><p class="progress"></p></hgroup>
    <select class="levels" aria-label="Level" autocomplete="off"></select>
    <p class="level-name" aria-hidden="true"><span></span></p>
    <button class="fold" aria-expanded="true">Rules</button>
    <button class="help" aria-expanded="false" aria-label="How to play" title="How to play">?</button>
  </header>
  <div class="rules">
    <div class="briefing"></div>
    <figure class="goal" role="img" hidden><div></div><figcaption>The goal</figcaption></figure>
  </div>
  <div class="scene">
    <div class="floors" role="group" aria-label="Floors" hidden></div>
    <div class="view">
      <div class="board" tabindex="0" role="application" aria-label="The board. Arrow keys play; C explores it."></div>
      <div class="air"></div>
      <section class="card" aria-label="Result" hidden>
        <i data-medal></i><h2></h2><p class="summary"></p><ol></ol>
        <div><button class="again">Again</button><button class="onward">Next</button></div>
        <button class="close" aria-label="Show the board">✕</button>
      </section>
    </div>
    <p class="values" aria-hidden="true" hidden></p>
  </div>
  <p class="score"></p>
  <p class="message" role="status"></p>
  <p class="spoken" aria-live="polite"></p>
  <div class="dock" hidden>
    <div class="pad" role="group" aria-label="Moves"><div class="cross"></div><div class="named"></div></div>
    <div class="choices" role="group" aria-label="Moves of what is chosen"></div>
    <div class="tools">
      ${toolMarkup("undo", "Undo")}${toolMarkup("restart", "Restart")}
      ${toolMarkup("hint", "Hint")}${toolMarkup("next", "Next level")}
    </div>
  </div>
  <aside class="notes">
    <h2>How to play</h2><button class="close" aria-label="Close">✕</button>
    <ul class="lessons" aria-label="How to move"></ul>
    <ul class="legend" aria-label="Legend"></ul>
    <details class="keys"><summary>Keys</summary><ul></ul></details>
    <details class="all"><summary>All moves</summary><div></div></details>
    <details class="words"><summary>The board in words</summary><ul></ul></details>
  </aside>
</div>`;
