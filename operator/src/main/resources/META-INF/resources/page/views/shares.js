import { get } from '../api.js';
import * as format from '../format.js';
import { html } from '../preact.js';
import { link } from '../route.js';
import { Meter, PAGE_SIZE, Pager, Search, Table } from '../widgets.js';

export const title = 'Shares';
export const refreshSeconds = 5;

const part = (amount) => html`<${Meter} part=${amount}>${format.percent(amount)}<//>`;

/** A difference that rounding hides is not marked. */
const overShare = (row) => Math.round(row.effectiveUsage * 100) > Math.round(row.normalizedShares * 100);

function Name({ account, user, depth }) {
  const text = user == null ? html`<strong>${account}</strong>` : user || html`<em>jobs without a user</em>`;
  // The queue has no filter for those jobs, and would list all of the account's.
  const target = user === '' ? null : link('queue', { account, user });
  return html`<a class="branch" style=${{ marginLeft: `${(depth - 1) * 1.25}rem` }} href=${target}>${text}</a>`;
}

const COLUMNS = [
  ['Account or user', Name, 'lead'],
  ['Shares', (row) => format.number(row.shares), 'number'],
  ['Due, among siblings', (row) => part(row.normalizedShares)],
  ['Used, among siblings', (row) => html`<${Meter} part=${row.effectiveUsage}>${format.percent(row.effectiveUsage)}${overShare(row) && html`<span class="badge reserved">Over share</span>`}<//>`],
  ['Billing hours', (row) => format.number(row.usage / 3600), 'number'],
  ['Fair-share factor', (row) => row.fairShare?.toFixed(2) ?? format.NOTHING, 'number'],
];

export const load = () => get('shares');

export function View({ data, route }) {
  const offset = Number(route.parameters.offset ?? 0);
  const rows = data.filter(({ depth, account, user }) => depth > 0 && format.has(`${account}/${user ?? ''}`, route.parameters.search ?? ''));
  return html`
    <h1>Fair share</h1>
    <p class="quiet">Whoever has used less than is due gets a higher factor, and goes sooner. Past use fades with time.</p>
    <div class="controls">
      <${Search} label="Search" name="search" hint="Account or user" route=${route} />
      <${Pager} route=${route} total=${rows.length} noun="row" />
    </div>
    <${Table} columns=${COLUMNS} rows=${rows.slice(offset, offset + PAGE_SIZE)} identify=${(row) => JSON.stringify([row.account, row.user])}
      empty="No account or user matches." />`;
}
