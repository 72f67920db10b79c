// One chart for each figure over time, with one line for each controller.
{
  const section = d3.select('#timeline');
  legend(section.append('div').attr('class', 'toolbar'), data.runs.map(run => run.controller));
  const slices = data.runs[0].timeline;
  const end = d3.max(data.runs, run => run.timeline.at(-1)?.end) || 1;
  const middle = slice => (slice.start + slice.end) / 2;
  const rate = value => `${digits(value)}/s`;
  for (const run of data.runs) {
    const sums = d3.cumsum(run.timeline, slice => slice.moves);
    run.timeline.forEach((slice, index) => { slice.movesSoFar = sums[index]; });
  }

  const overTime = (parent, width, title, field, yAxis) => {
    const series = data.runs.map((run, index) => (
      // Earlier lines are wider, so that they still show where lines coincide.
      { name: run.controller, colour: colourOf(index), stroke: 1.3 + 0.7 * (data.runs.length - 1 - index), slices: run.timeline, field }));
    if (field === 'throughput') {
      series.push({ name: 'offered', slices, field: 'offered' });
    }
    const values = series.flatMap(line => line.slices.map(slice => slice[line.field]));
    const { svg, x, y } = plot(parent, title, width, 230, { domain: [0, end], format: seconds }, { values, ...yAxis });
    for (const line of series) {
      const path = d3.line(slice => x(middle(slice)), slice => y(slice[line.field]))
        .defined(slice => slice[line.field] !== null).curve(yAxis.whole ? d3.curveStep : d3.curveLinear);
      svg.append('path').attr('class', line.colour ? 'line' : 'guide').attr('stroke', line.colour)
        .style('stroke-width', line.stroke).attr('stroke-linecap', 'round').attr('d', path(line.slices));
    }
    explain(svg, (datum, event) => {
      const time = Math.max(0, Math.min(end, x.invert(d3.pointer(event, svg.node())[0])));
      const rows = series.map(line => {
        const value = line.slices[d3.bisector(middle).center(line.slices, time)]?.[line.field] ?? null;
        return `${line.name}: ${value === null ? 'no tuples' : yAxis.format(value)}`;
      });
      return [`at ${seconds(time)}`, ...rows].join('\n');
    });
  };

  overTime(section, FULL_WIDTH, 'Mean latency', 'meanLatency', { format: seconds, logAbove: 4 });
  const pair = section.append('div').attr('class', 'pair');
  overTime(pair, HALF_WIDTH, 'Throughput, and the offered rate (dashed)', 'throughput', { format: rate });
  overTime(pair, HALF_WIDTH, 'Power', 'power', { format: watts });
  overTime(pair, HALF_WIDTH, 'Nodes on', 'nodesOn', { format: digits, whole: true });
  overTime(pair, HALF_WIDTH, 'Moves so far', 'movesSoFar', { format: digits, whole: true });
}
