import { ApiError, get } from '../api.js';
import { summarize } from '../array.js';
import * as format from '../format.js';
import { Buttons } from '../job/buttons.js';
import { Output } from '../job/output.js';
import { Steps, Use, Waits } from '../job/record.js';
import { html } from '../preact.js';
import { link } from '../route.js';
import { ExpectedStart, Facts, identifyJob, JOB_COLUMNS, Meter, PAGE_SIZE, Reason, StateBadge, Table } from '../widgets.js';

export const title = 'Job';

/** An explanation costs the operator a walk down the queue. */
export const refreshSeconds = 4;

const FACTORS = { age: 'Age', fairShare: 'Fair share', qos: 'QOS', partition: 'Partition', jobSize: 'Size', cpu: 'CPUs', memory: 'Memory', gpu: 'GPUs' };

const ALTERNATIVES = {
  limitSeconds: (seconds) => `a time limit of ${format.duration(seconds)}`,
  nodes: (nodes) => format.count(nodes, 'node'),
  cpusPerTask: (cpus) => `${format.count(cpus, 'CPU')} for each task`,
  gpusPerNode: (gpus) => `${format.count(gpus, 'GPU')} on each node`,
  memoryPerNode: (bytes) => `${format.bytes(bytes)} on each node`,
};

/** A job whose object is gone is only in history, and one in the queue is shown even while history is down. */
export async function load({ id }) {
  const [live, recorded, settings] = await Promise.allSettled([
    get(`jobs/${encodeURIComponent(id)}/explanation`),
    get('history', { id, attempts: 'all', limit: PAGE_SIZE }),
    get('settings'),
  ]);
  const attempts = recorded.value ?? [];
  if (live.reason && live.reason.status !== 404) throw live.reason;
  if (!live.value && !attempts.length) throw recorded.reason ?? new ApiError(404, `There is no job ${id}.`);
  // The queue knows little of an array's task that has ended.
  const recordedLast = attempts.at(-1);
  const fuller = live.value?.job.array?.index != null && !live.value.job.run && recordedLast?.state === live.value.job.state && recordedLast.times.end;
  const job = fuller ? recordedLast : (live.value?.job ?? recordedLast);
  const data = { ...live.value, job, inQueue: Boolean(live.value), attempts: attempts.filter((row) => row.run), weights: settings.value?.weights };
  return id === `${data.job.array?.jobId}` ? { ...data, ...(await summarize(data.job, Boolean(live.value))) } : data;
}

export function View({ data, route, reload }) {
  const { job, attempts, weights, ahead = [], aheadCount, failures = [], wholeArray, inQueue } = data;
  const { job: name, owner, size, state, priority, expectedStart, ended, ranFor, exitCode } = JOB_COLUMNS;
  const nodes = ['Nodes', (row) => format.names(row.run?.nodes ?? [], 3)];
  const ran = !wholeArray && job.run;
  const runs = wholeArray ? [] : [...attempts.filter((row) => row.run.attempt !== job.run?.attempt), ...(job.run ? [job] : [])];
  return html`
    <h1><span class="id">${wholeArray ? route.id : format.jobId(job)}</span> <bdi>${job.name}</bdi> <${StateBadge} state=${job.state} /></h1>
    ${inQueue && html`<${Buttons} key=${route.id} job=${job} wholeArray=${wholeArray} reload=${reload} />`}
    <div class="cards">
      <${Standing} ...${data} id=${wholeArray || job.array?.index == null ? (job.array?.jobId ?? route.id) : format.jobId(job)} />
      <${Request} job=${job} />
      ${ran?.consumed && html`<${Use} job=${job} />`}
      ${job.outlook?.priority > 0 && weights && html`<${Priority} job=${job} weights=${weights} />`}
    </div>
    ${runs.length > 0 && html`<${Output} runs=${runs} route=${route} />`}
    ${ran?.steps?.length > 0 && html`<${Steps} steps=${ran.steps} />`}
    ${job.times.waits.length > 0 && html`<${Waits} job=${job} />`}
    ${ahead.length > 0 && html`
      <h2>${format.count(aheadCount, 'job')} ahead</h2>
      <${Table} columns=${[name, owner, size, priority, expectedStart]} rows=${ahead} identify=${identifyJob} />`}
    ${failures.length > 0 && html`
      <h2>Tasks that did not succeed</h2>
      <${Table} columns=${[name, state, nodes, ended, ranFor, exitCode]} rows=${failures} identify=${identifyJob} />`}
    ${attempts.length > 0 && html`
      <h2>${attempts.length === PAGE_SIZE ? `The last ${PAGE_SIZE} runs` : 'Runs'}</h2>
      <${Table} columns=${[name, state, nodes, ended, ranFor, exitCode]} rows=${attempts} identify=${identifyJob} />`}`;
}

function Standing({ job, id, failed, wholeArray, wouldStartNow = [], looser = [], shorterLimit }) {
  const { times, run } = job;
  const waits = job.state === 'PENDING';
  const likely = job.outlook?.likely;
  const smaller = wouldStartNow.flatMap(Object.entries).map(([what, amount]) => ALTERNATIVES[what](amount));
  return html`
    <section class="card">
      <h2>${waits ? 'Why it waits' : 'How it stands'}</h2>
      ${(job.reason || job.message) && html`<p><${Reason} job=${job} /></p>`}
      ${smaller.length > 0 && html`<p class="hint">It would start now with ${smaller.join(', or with ')}.</p>`}
      ${shorterLimit && html`<p class="hint">
        Its owner's recent jobs with this time limit ran for at most ${format.duration(shorterLimit.longestRunSeconds)}.
        ${' '}With a limit of ${format.duration(shorterLimit.limitSeconds)} it is likely to start sooner, at ${format.moment(shorterLimit.start)}.
      </p>`}
      ${looser.map(({ change, start }) => html`<p class="hint">Its topology ${change} would start it sooner, at ${format.moment(start)}.</p>`)}
      <${Facts} facts=${[
        ['Unsuccessful tasks', failed],
        ['Submitted', format.instant(times.submit)],
        ['Expected start', waits && times.expectedStart && html`<${ExpectedStart} job=${job} />`],
        ['Likely start', likely && `${format.moment(likely.start)}, and probably between ${format.moment(likely.earliest)} and ${format.moment(likely.latest)}`],
        ['Started', times.start && format.instant(times.start)],
        ['Ended', times.end && format.instant(times.end)],
        ['Ran for', times.start && format.elapsed(times)],
        ['Deadline', times.deadline && format.moment(times.deadline)],
        ['Nodes', format.names(run?.nodes ?? job.outlook?.plannedNodes ?? [])],
        ['Exit code', times.end && !wholeArray && format.exitCode(job)],
        ['Requeued', job.restarts > 0 && format.count(job.restarts, 'time')],
      ]} />
      ${!times.end && (run || times.expectedStart) && html`<a class="button" href=${link('plan', { job: id })}>Show in the plan</a>`}
    </section>`;
}

function Request({ job }) {
  const { demand, options, source } = job;
  return html`
    <section class="card">
      <h2>Request</h2>
      <${Facts} facts=${[
        ['Object', `${source.namespace}/${source.name}`],
        ['User', job.user],
        ['Account', job.account],
        ['Partition', job.partition],
        ['QOS', job.qos],
        ['Size', format.size(demand.least)],
        ['Memory', demand.least.memoryBytes > 0 && format.bytes(demand.least.memoryBytes)],
        ['GPU type', demand.gpuType],
        ['GPUs given', job.run?.allocated.gpus > 0 && format.gpus(job.run.allocated)],
        ['Time limit', format.limit(job.times.limitSeconds)],
        ['Constraint', demand.constraint],
        ['Dependency', options.dependency],
        ['Reservation', options.reservation],
        ['Image', options.image],
        ['Comment', options.comment],
      ]} />
    </section>`;
}

function Priority({ job: { outlook, options }, weights }) {
  const terms = Object.entries(FACTORS)
    .filter(([factor]) => weights[factor] > 0)
    .map(([factor, text]) => [text, html`
      <${Meter} part=${outlook.factors[factor]}>
        ${format.number(Math.round(outlook.factors[factor] * weights[factor]))} of ${format.number(weights[factor])}
      <//>`]);
  return html`
    <section class="card">
      <h2>Priority ${format.number(outlook.priority)}</h2>
      <${Facts} facts=${[...terms, ['Nice', options.nice !== 0 && format.number(-options.nice)]]} />
    </section>`;
}
