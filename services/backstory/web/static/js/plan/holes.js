// Plot holes.

import { html } from "../core/html.js";
import { Action } from "../parts/forms.js";
import { Empty, Message } from "../parts/states.js";
import { Mention } from "./mention.js";

/** @typedef {import("./bench.js").Bench} Bench */

/**
 * The check names events by id, and the page by their place in the story. Quotations stay as they are.
 * @param {Bench} bench @param {string} message
 */
function numbered({ places }, message) {
  return message.replace(/“[^”]*”|\be\d+\b/g, (word) => {
    const place = places.get(word);
    return place === undefined ? word : `#${place + 1}`;
  });
}

/** @param {{bench: Bench}} props */
export function Holes({ bench }) {
  const { faults, intended, unchecked } = bench.check;
  const unverified = bench.plan.events.some((event) => event.effects_unverified);
  return html`
    ${!faults.length && html`<${Empty} title="No plot holes found">The plan is checked again after every change.<//>`}
    ${faults.map((fault) => html`<${Hole} key=${fault.key} bench=${bench} fault=${fault} />`)}
    ${intended.length > 0 && html`<h3>Intended</h3>`}
    ${intended.map((fault) => html`<${Hole} key=${fault.key} bench=${bench} fault=${fault} intended />`)}
    ${unchecked.length > 0 && html`<h3>What could not be checked</h3>`}
    ${unchecked.map(({ message }) => html`<p class="aside"><${Message} text=${numbered(bench, message)} /></p>`)}
    ${unverified && html`<${Action} disabled=${bench.growing} does=${() => bench.send("analyze")}>Analyze the changed events<//>`}`;
}

/** @param {{bench: Bench, fault: Fault, intended?: boolean}} props */
export const Hole = ({ bench, fault, intended = false }) => html`
  <div class="notice hole ${intended ? "" : "failed"}">
    <p><${Message} text=${numbered(bench, fault.message)} /></p>
    <div class="spread">
      <div class="buttons">${fault.events.map((id) => html`<${Mention} bench=${bench} id=${id} brief />`)}</div>
      <${Action} class="plain" does=${() => bench.edit({ op: "intend", key: fault.key, intended: !intended })}>
        ${intended ? "It is a plot hole" : "I mean it"}
      <//>
    </div>
  </div>`;
