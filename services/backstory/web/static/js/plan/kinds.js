// The kinds of condition. Their colours are in theme.css.

import { html } from "../core/html.js";

/** @type {Record<Kind, string>} */
export const KINDS = {
  reason: "Reason",
  how: "How",
  interaction: "Interaction",
  item: "Item",
  item_state: "Item state",
  location: "Location",
};

const MARKS = html`
  <li><i class="key kept" />Skeleton</li>
  <li><i class="key open" />Open</li>
  <li><i class="key given" />Given</li>
  <li><i class="key hole">!</i>Plot hole</li>`;

/** @param {{marks: boolean}} props */
export const Legend = ({ marks }) => html`
  <ul class="legend" aria-label="Legend">
    ${marks && MARKS}
    ${Object.entries(KINDS).map(([kind, title]) => html`<li data-kind=${kind}><i class="key line" />${title}</li>`)}
  </ul>`;
