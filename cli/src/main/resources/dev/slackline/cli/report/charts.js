// What all reports share. Names from the data reach the page only through text(), never as markup.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const FULL_WIDTH = 1112;
const HALF_WIDTH = 544;
const PALETTE = ['#4c8df6', '#f59e3b', '#35b888', '#e8687f', '#a381f0', '#38b9d6', '#c2b02f', '#e083cf', '#b98a66', '#8797ad'];

/** Past the palette, hues lie a golden angle apart, so that neighbours differ. */
const colourOf = index => PALETTE[index] ?? d3.hcl(index * 137.508, 52, [68, 56, 78][index % 3]).formatHex();

const digits = d3.format(',.4~r');
const withPrefix = unit => value => (value === 0 ? '0 ' : d3.format('.4~s')(value).replace(/[\d.]+/, '$& ')) + unit;
const seconds = value => (value >= 1 ? `${digits(value)} s` : withPrefix('s')(value));
const watts = withPrefix('W');

/** Cuts the middle out, since long names mostly differ at their ends. */
function shorten(text, most) {
  const letters = [...text];
  const head = Math.floor((most - 1) / 3);
  return letters.length <= most ? text : [...letters.slice(0, head), '…', ...letters.slice(letters.length - (most - 1 - head))].join('');
}

/** Shortens a label to a width in pixels, by a guess that allows for capitals. */
const fit = (text, width) => shorten(text, Math.max(1, Math.floor((width - 6) / (/[A-Z]{3}/.test(text) ? 7.8 : 6.4))));

const tip = d3.select('body').append('div').attr('id', 'tip').style('display', 'none');

/** Shows describe(datum, event) beside the pointer. */
function explain(selection, describe) {
  selection
    .on('pointermove.tip', (event, datum) => {
      const { width, height } = tip.text(describe(datum, event)).style('display', null).node().getBoundingClientRect();
      tip.style('left', `${Math.min(event.clientX + 14, innerWidth - width - 24)}px`)
        .style('top', `${Math.min(event.clientY + 14, innerHeight - height - 8)}px`);
    })
    .on('pointerleave.tip', () => tip.style('display', 'none'));
}

function canvas(parent, width, height, label) {
  return parent.append('svg').attr('viewBox', [0, 0, width, height]).attr('role', 'img').attr('aria-label', label);
}

/** Returns the entries, whose data are the indices of the names. */
function legend(toolbar, names, indices = d3.range(names.length)) {
  const entries = toolbar.selectAll(null).data(indices).join('span');
  entries.append('i').style('background', colourOf);
  entries.append('span').text(index => shorten(names[index], 24));
  return entries;
}

/** A drop-down list that calls show(index) now and on each change. */
function chooser(toolbar, label, names, first, show) {
  if (names.length > 1) {
    const select = toolbar.insert('select', ':first-child').attr('aria-label', label);
    select.selectAll(null).data(names).join('option').text(name => name);
    select.property('selectedIndex', first).on('change', event => show(event.target.selectedIndex));
  }
  show(first);
}

/** Dragging pans. The buttons, a double click, or the wheel with Ctrl zoom; the wheel alone scrolls the page. */
function zoomable(svg, toolbar, extent, redraw) {
  const zoom = d3.zoom().scaleExtent([1, 500]).extent(extent).translateExtent(extent)
    .filter(event => event.type !== 'wheel' || event.ctrlKey)
    .on('zoom', event => redraw(event.transform));
  svg.call(zoom).style('cursor', 'grab');
  toolbar.select('.zoom').remove();
  toolbar.append('span').attr('class', 'zoom').selectAll(null)
    .data([['+', 'Zoom in', 2], ['−', 'Zoom out', 0.5], ['Fit', 'Show all', 0]]).join('button')
    .text(([text]) => text).attr('title', ([, title]) => title)
    .on('click', (event, [, , factor]) => svg.transition().call(zoom.scaleBy, factor));
}

/** A scale over the values: logarithmic if they are positive and span more than logAbove, else linear. */
function scaleOver(values, range, { logAbove = Infinity, fromZero = true }) {
  const [least = 0, most = 1] = d3.extent(values);
  if (least > 0 && most / least > logAbove) {
    return d3.scaleLog([least / 1.2, most * 1.2], range);
  }
  const margin = (most - least) * 0.08 || most * 0.05 || 1;
  return d3.scaleLinear([fromZero ? 0 : Math.max(0, least - margin), most + margin], range);
}

function ticksOf(scale, count) {
  if (!scale.base) {
    return scale.ticks(count);
  }
  const [least, most] = scale.domain();
  const decades = d3.range(Math.floor(Math.log10(least)), Math.ceil(Math.log10(most)) + 1);
  const within = steps => decades.flatMap(power => steps.map(step => step * 10 ** power)).filter(v => v >= least && v <= most);
  const fitting = [[1, 2, 5], [1, 3], [1]].map(within).find(ticks => ticks.length <= count + 2);
  return fitting ?? within([1]).filter((tick, index, all) => index % Math.ceil(all.length / count) === 0);
}

/** An empty chart with a title and a grid. Each axis is {values, format, label, whole} and the options of scaleOver. */
function plot(parent, title, width, height, xAxis, yAxis) {
  const [left, right, top, bottom] = [64, width - 20, 12, height - (xAxis.label ? 42 : 24)];
  const box = parent.append('div');
  box.append('h3').text(title);
  const svg = canvas(box, width, height, title);
  const x = xAxis.domain ? d3.scaleLinear(xAxis.domain, [left, right]) : scaleOver(xAxis.values, [left, right], xAxis);
  const y = scaleOver(yAxis.values, [bottom, top], yAxis);
  const yTicks = ticksOf(y, height / 55).filter(tick => !yAxis.whole || Number.isInteger(tick));
  svg.append('g').attr('class', 'axis').attr('transform', `translate(0,${bottom})`)
    .call(d3.axisBottom(x).tickValues(ticksOf(x, width / 100)).tickFormat(xAxis.format).tickSize(top - bottom).tickPadding(8));
  svg.append('g').attr('class', 'axis').attr('transform', `translate(${left},0)`)
    .call(d3.axisLeft(y).tickValues(yTicks).tickFormat(yAxis.format).tickSize(left - right).tickPadding(8));
  svg.append('text').attr('class', 'muted').attr('x', (left + right) / 2).attr('y', height - 4)
    .attr('text-anchor', 'middle').text(xAxis.label ?? '');
  return { svg, x, y };
}
