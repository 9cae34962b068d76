// Every job, live.

import { html } from "../core/html.js";
import { useLoaded } from "../core/loading.js";
import { useNews } from "../core/news.js";
import { linkToWork, useTitle } from "../core/route.js";
import { count, when } from "../core/words.js";
import { JobButtons, JobProgress } from "../parts/job.js";
import { Awaited, Badge, Empty, Message, Problem } from "../parts/states.js";

/** @type {Fields} */
const NAMES = {
  write: "draft",
  analyze: "analysis",
  regrow: "regrowth",
  continue: "continuation",
  eval: "experiment",
};

export function JobsPage() {
  useTitle("Jobs");
  const news = useNews();
  const jobs = news?.jobs.toReversed() ?? [];
  /** @type {ReturnType<typeof useLoaded<Work[]>>} */
  const works = useLoaded("/works?limit=200", jobs[0]?.id);
  const titles = new Map(
    works.data?.map((work) => [work.id, work.kind === "plan" ? work.ending : work.title]),
  );
  return html`
    <div class="page">
      <h1>Jobs</h1>
      <p class="lead">Work goes on when you close this page. A job that stops resumes where it was.</p>
      ${news ? html`<${Problem} error=${news.problem} />` : html`<${Awaited} from=${{}} />`}
      ${news && !news.problem && !jobs.length && html`<${Empty} title="No jobs yet">Planning and writing show up here.<//>`}
      <ul class="rows">${jobs.map((job) => html`<${JobRow} key=${job.id} job=${job} title=${titles.get(job.plan ?? "")} />`)}</ul>
    </div>`;
}

/** @param {{job: Job, title?: string}} props */
function JobRow({ job, title }) {
  const { calls, prompt_tokens, completion_tokens } = job.usage;
  const cost = [count(calls, "call"), count(prompt_tokens + completion_tokens, "token")];
  const facts = [...cost, job.model, when(job.created), job.id];
  return html`
    <li class="job">
      <${Badge} status=${job.status} />
      <div>
        <p class="label">${NAMES[job.kind] ?? job.kind}</p>
        ${job.plan && html`<a class="story" href=${linkToWork(job.plan)}>${title ?? job.plan}</a>`}
        <small>${facts.join(" · ")}</small>
        ${job.status === "running" && html`<div class="buttons"><${JobProgress} job=${job} /></div>`}
        ${job.reason && html`<p class="reason"><${Message} text=${job.reason} /></p>`}
        ${
          job.failures.length > 0 &&
          html`
            <details class="more">
              <summary>${count(job.failures.length, "step")} got no usable reply</summary>
              ${job.failures.map((failure) => html`<small>${failure}</small>`)}
            </details>`
        }
      </div>
      <div class="buttons"><${JobButtons} job=${job} /></div>
    </li>`;
}
