// The charts of a placement.
{
  const nodes = data.nodes.map(([id, utilization, power], index) => ({ id, utilization, power, index }));
  const MOST_NAMED_BARS = 24;
  const percent = d3.format('.1~%');
  const describe = node => `${node.id}\nload ${percent(node.utilization)}, power ${watts(node.power)}`;
  const exceeds = (value, limit) => limit > 0 && value > limit * (1 + 1e-9);
  const namesWidth = 14 + 7 * Math.min(20, d3.max(nodes, node => node.id.length) ?? 0);

  const nameRows = (svg, y) => svg.selectAll(null).data(y.step() >= 11 ? nodes : []).join('text').attr('class', 'muted')
    .attr('x', namesWidth - 8).attr('y', node => y(node.index) + y.bandwidth() / 2 + 4).attr('text-anchor', 'end')
    .text(node => shorten(node.id, 20));

  const drawGantt = section => {
    const tasks = data.tasks.map(([name, node, start, finish, critical]) => ({ name, node, start, finish, critical }));
    const bottom = nodes.length * Math.max(Math.min(32, 640 / nodes.length), Math.min(3, 2000 / nodes.length)) || 0;
    const toolbar = section.append('div').attr('class', 'toolbar');
    const svg = canvas(section, FULL_WIDTH, bottom + 26, 'Gantt chart');
    const whole = d3.scaleLinear([0, d3.max(tasks, task => task.finish) || 1], [namesWidth, FULL_WIDTH - 24]);
    const y = d3.scaleBand(d3.range(nodes.length), [0, bottom]).padding(0.2);
    const axis = svg.append('g').attr('class', 'axis').attr('transform', `translate(0,${bottom})`);
    svg.append('clipPath').attr('id', 'lanes').append('rect').attr('x', namesWidth - 1).attr('width', FULL_WIDTH).attr('height', bottom);
    const lanes = svg.append('g').attr('clip-path', 'url(#lanes)');
    const rectangles = (list, style) => lanes.append('g').selectAll(null).data(list).join('rect').attr('class', style)
      .attr('y', task => y(task.node)).attr('height', y.bandwidth()).attr('rx', Math.min(3, y.bandwidth() / 8));
    rectangles(tasks, 'task').attr('fill', task => colourOf(task.node))
      .call(explain, task => `${task.name}\non ${nodes[task.node].id}\n${seconds(task.start)} to ${seconds(task.finish)}`);
    rectangles(tasks.filter(task => task.critical), 'outline').style('stroke-width', tasks.length > 500 ? 1 : null);
    const labels = lanes.append('g');
    nameRows(svg, y);
    const redraw = transform => {
      const x = transform.rescaleX(whole);
      const width = task => x(task.finish) - x(task.start);
      axis.call(d3.axisBottom(x).ticks(10).tickFormat(seconds).tickSize(-bottom).tickPadding(8));
      lanes.selectAll('rect').attr('x', task => x(task.start)).attr('width', task => Math.max(1, width(task)));
      const fits = task => y.bandwidth() >= 12 && width(task) >= 6 + 6.5 * Math.min(task.name.length, 8)
        && x(task.finish) > 0 && x(task.start) < FULL_WIDTH;
      labels.selectAll('text').data(tasks.filter(fits)).join('text').attr('class', 'on-colour').attr('text-anchor', 'middle')
        .attr('x', task => x(task.start) + width(task) / 2).attr('y', task => y(task.node) + y.bandwidth() / 2 + 4)
        .text(task => fit(task.name, width(task)));
    };
    redraw(d3.zoomIdentity);
    zoomable(svg, toolbar, [[namesWidth, 0], [FULL_WIDTH - 24, bottom]], redraw);
  };

  /** One named bar for each node. */
  const drawBars = (parent, title, field, format, limit) => {
    const box = parent.append('div');
    box.append('h3').text(title);
    const height = 24 * nodes.length + 8;
    const svg = canvas(box, HALF_WIDTH, height, title);
    const x = d3.scaleLinear([0, Math.max(limit ? 1 : 0, ...nodes.map(node => node[field])) || 1], [namesWidth, HALF_WIDTH - 64]);
    const y = d3.scaleBand(d3.range(nodes.length), [4, height]).padding(0.28);
    const rows = svg.selectAll(null).data(nodes).join('g').call(explain, describe);
    rows.append('rect').attr('x', x(0)).attr('y', node => y(node.index)).attr('height', y.bandwidth()).attr('rx', 3)
      .attr('width', node => Math.max(1, x(node[field]) - x(0))).attr('fill', node => colourOf(node.index));
    rows.append('text').attr('x', HALF_WIDTH - 2).attr('y', node => y(node.index) + y.bandwidth() / 2 + 4).attr('text-anchor', 'end')
      .classed('alarm', node => exceeds(node[field], limit)).text(node => format(node[field]));
    nameRows(svg, y);
    if (limit) {
      svg.append('path').attr('class', 'guide').attr('d', `M${x(limit)},0V${height}`);
    }
  };

  /** One thin column for each of many nodes, highest first. */
  const drawColumns = (parent, title, field, format, limit) => {
    const { svg, x, y } = plot(parent, title, HALF_WIDTH, 240, { domain: [0, nodes.length], format: digits, label: 'nodes, highest first' },
      { values: [limit, ...nodes.map(node => node[field])], format });
    svg.selectAll(null).data(d3.sort(nodes, node => -node[field])).join('rect')
      .attr('x', (node, rank) => x(rank)).attr('width', 0.85 * (x(1) - x(0)))
      .attr('y', node => y(node[field])).attr('height', node => y(0) - y(node[field]))
      .style('fill', node => (exceeds(node[field], limit) ? 'var(--alarm)' : colourOf(0))).call(explain, describe);
    if (limit) {
      svg.append('path').attr('class', 'guide').attr('d', `M${x(0)},${y(limit)}H${x(nodes.length)}`);
    }
  };

  drawGraph(d3.select('#graph'), nodes);
  if (data.tasks) {
    drawGantt(d3.select('#gantt'));
  }
  const pair = d3.select('#nodes').append('div').attr('class', 'pair');
  const draw = nodes.length <= MOST_NAMED_BARS ? drawBars : drawColumns;
  draw(pair, 'Load', 'utilization', percent, data.maxUtilization);
  if (nodes.some(node => node.power > 0)) {
    draw(pair, 'Power', 'power', watts);
  }
}
