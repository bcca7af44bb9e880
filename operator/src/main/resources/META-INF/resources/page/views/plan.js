import { get } from '../api.js';
import * as format from '../format.js';
import { Chart, KINDS } from '../plan/chart.js';
import { html } from '../preact.js';
import { linkWith } from '../route.js';
import { Choice, PAGE_SIZE, Pager, PartitionChoice, Search, Table } from '../widgets.js';

export const title = 'Plan';

const SPANS = [['', 'Automatic'], ['1', '1 hour'], ['4', '4 hours'], ['8', '8 hours'], ['24', '1 day'], ['72', '3 days'], ['168', '1 week'], ['720', '30 days']];

const STATES = [['', 'Any'], ['busy', 'Busy'], ['idle', 'Idle'], ['down', 'Down']];

const MEANINGS = {
  RUNNING: 'Holds its nodes now',
  BACKFILLED: 'Started in a gap, ahead of a job that it does not delay',
  RESERVED: 'Room that no lower job may take',
  FORECAST: 'Where a job would run if the queue kept its order',
  WINDOW: 'Set aside by an administrator',
  FOREIGN: 'Held by pods of other schedulers',
};

/** A node's row in the chart has room for only one line of its reason. */
const CLOSED = [
  ['Node', (node) => html`<bdi>${node.name}</bdi>`, 'lead'],
  ['State', (node) => format.word(node.state)],
  ['Reason', (node) => html`<bdi>${node.reason}</bdi>`, 'lead'],
];

export async function load({ parameters: { partition, search, state, job, hours, offset } }) {
  const [plan, partitions] = await Promise.all([
    get('plan', { partition, search, state, job, hours, offset, limit: PAGE_SIZE }),
    get('partitions'),
  ]);
  return { plan, partitions };
}

export function View({ data: { plan, partitions }, route }) {
  const { job } = route.parameters;
  const closed = plan.nodes.filter((node) => node.reason);
  return html`
    <h1>Plan</h1>
    <div class="controls">
      <${PartitionChoice} route=${route} partitions=${partitions} />
      <${Choice} label="Ahead" name="hours" route=${route} choices=${SPANS} />
      <${Search} label="Nodes" name="search" hint="Name or reason" route=${route} />
      <${Choice} label="State" name="state" route=${route} choices=${STATES} />
      ${job && html`<a class="button" href=${linkWith({ job: null })}>Not only job ${job}'s nodes</a>`}
      <${Pager} route=${route} total=${plan.nodeCount} noun="node" />
    </div>
    <ul class="legend">
      ${Object.entries(KINDS).map(([kind, text]) => html`<li title=${MEANINGS[kind]}><span class="swatch ${kind.toLowerCase()}" />${text}</li>`)}
    </ul>
    ${plan.nodes.length
      ? html`
        <${Chart} plan=${plan} job=${job} />
        <p class="quiet">Jobs are drawn up to their time limits. The forecast has the front of the queue, and up to 20 tasks of an array.</p>
        ${closed.length > 0 && html`<h2>Nodes that take no jobs</h2><${Table} columns=${CLOSED} rows=${closed} identify=${(node) => node.name} />`}`
      : html`<p class="card quiet">${job ? `Job ${job} is not drawn. It has ended, is held back, or is too far down the queue.` : 'No node of a partition matches.'}</p>`}`;
}
