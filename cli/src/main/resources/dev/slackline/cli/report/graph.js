/** Draws the graph: labelled boxes while they fit, and dots otherwise. Each application is a band of its own. */
function drawGraph(section, nodes) {
  const MOST_LABELLED = 120;
  const MOST_BOLD_STEPS = 60;
  const ROW = 40;
  const BOX_HEIGHT = 28;
  const boxes = data.boxes.map(([name, application, shares, critical, start, slack]) => (
    { name, application, shares, critical, start, slack, instances: d3.sum(shares, share => share[1]) }));
  const join = ([from, to]) => ({ from: boxes[from], to: boxes[to], key: `${from} ${to}` });
  const [arrows, pathArrows, feedback] = [data.arrows, data.pathArrows, data.feedback].map(pairs => pairs.map(join));
  const arrowByKey = new Map(arrows.map(arrow => [arrow.key, arrow]));
  const boxesOf = d3.group(boxes, box => box.application);
  const arrowsOf = d3.group(arrows, arrow => arrow.from.application);
  const toolbar = section.append('div').attr('class', 'toolbar');
  const key = section.append('div').attr('class', 'toolbar legend').attr('tabindex', 0).attr('aria-label', 'Nodes');
  const holder = section.append('div');
  const caption = box => (box.instances > 1 ? `${box.name} ×${box.instances}` : box.name);

  const describe = box => {
    const most = d3.sort(box.shares, share => -share[1]).slice(0, 6);
    const where = most.map(([node, count]) => nodes[node].id + (box.instances > 1 ? ` ×${count}` : '')).join(', ');
    const rest = box.shares.length > most.length ? ` and ${box.shares.length - most.length} more nodes` : '';
    return `${caption(box)}\non ${where}${rest}\nstarts at ${seconds(box.start)}, slack ${seconds(box.slack)}`;
  };

  /** Gives every box and bend its x and y, and returns the size of things. */
  const arrange = applications => {
    const shown = applications.flatMap(application => boxesOf.get(application));
    const bandsWith = bends => applications.map(application => (
      { application, ...layOut(boxesOf.get(application), arrowsOf.get(application) ?? [], bends) }));
    const few = shown.length <= MOST_LABELLED && d3.sum(applications, each => arrowsOf.get(each)?.length) <= 4 * MOST_LABELLED;
    let bands = bandsWith(few);
    const columns = d3.max(bands, band => band.columns);
    const labelled = few && columns <= 18 && d3.sum(bands, band => band.rows) <= 40;
    bands = few && !labelled ? bandsWith(false) : bands;
    const boxWidth = labelled ? Math.min(150, Math.max(56, 22 + 7 * d3.max(shown, box => caption(box).length)), (0.78 * FULL_WIDTH) / columns) : 0;
    const rows = d3.sum(bands, band => band.rows);
    const rowHeight = labelled ? ROW : Math.min(18, 560 / rows);
    const columnWidth = Math.min(300, (FULL_WIDTH - boxWidth - 24) / Math.max(1, columns - 1));
    const left = (FULL_WIDTH - columnWidth * (columns - 1)) / 2;
    let top = 12;
    for (const band of bands) {
      band.top = top;
      top += bands.length > 1 ? 22 : 0;
      const bends = (arrowsOf.get(band.application) ?? []).flatMap(arrow => arrow.route.slice(1, -1));
      for (const slot of [...boxesOf.get(band.application), ...bends]) {
        slot.x = left + slot.column * columnWidth;
        slot.y = top + slot.row * rowHeight;
      }
      top += band.rows * rowHeight + 12;
    }
    for (const box of shown) {
      box.radius = Math.max(box.critical && columns < 300 ? 3 : 1.5, Math.min(6, 0.42 * box.pitch * rowHeight, 0.3 * columnWidth));
    }
    return { shown, bands, boxWidth, height: top };
  };

  const drawBoxes = (marks, width) => {
    const frame = (selection, style) => selection.append('rect').attr('class', style)
      .attr('x', -width / 2).attr('y', -BOX_HEIGHT / 2).attr('width', width).attr('height', BOX_HEIGHT).attr('rx', 6);
    const single = box => box.shares.length === 1;
    frame(marks, 'frame');
    frame(marks.filter(single), null).attr('fill', box => colourOf(box.shares[0][0]));
    // An operator that spans nodes gets a strip, with one piece for each node's share.
    marks.filter(box => !single(box)).each(function (box) {
      const ends = d3.cumsum(box.shares, share => ((width - 8) * share[1]) / box.instances);
      d3.select(this).selectAll(null).data(box.shares).join('rect').attr('fill', share => colourOf(share[0]))
        .attr('x', (share, index) => 4 - width / 2 + (ends[index - 1] ?? 0)).attr('y', BOX_HEIGHT / 2 - 9).attr('height', 6)
        .attr('width', (share, index) => ends[index] - (ends[index - 1] ?? 0));
    });
    frame(marks.filter(box => box.critical), 'outline');
    marks.append('text').attr('text-anchor', 'middle').attr('y', box => (single(box) ? 4 : 1))
      .classed('on-colour', single).classed('strong', box => box.critical)
      .text(box => fit(caption(box), width));
  };

  const drawDots = marks => {
    marks.append('circle').attr('r', box => box.radius)
      .attr('fill', box => colourOf(d3.greatest(box.shares, share => share[1])[0]))
      .style('stroke', box => (box.critical ? 'var(--ink)' : null)).attr('stroke-width', box => Math.min(1.5, box.radius / 2));
    marks.filter(box => box.critical).raise();
  };

  /** Lists the nodes that hold some boxes. Pointing at one dims the boxes that it does not hold. */
  const drawLegend = shown => {
    const used = d3.sort(new Set(shown.flatMap(box => box.shares.map(share => share[0]))));
    key.selectChildren().remove();
    legend(key, nodes.map(node => node.id), used)
      .on('pointerenter', (event, node) => holder.selectAll('.box').classed('dimmed', box => !box.shares.some(share => share[0] === node)))
      .on('pointerleave', () => holder.selectAll('.box').classed('dimmed', false));
  };

  const show = applications => {
    const { shown, bands, boxWidth, height } = arrange(applications);
    const isShown = arrow => applications.includes(arrow.from.application);
    const link = d3.linkHorizontal();
    const through = route => d3.pairs(route).map(([a, b], index) => {
      const [out, into] = [[a.x + boxWidth / 2, a.y], [b.x - boxWidth / 2, b.y]];
      return (index > 0 ? `M${a.x - boxWidth / 2},${a.y}L${out}` : '') + link({ source: out, target: into });
    }).join('');
    const arch = ({ from, to }) => {
      const [lift, bow] = [boxWidth ? BOX_HEIGHT / 2 : 0, from.column === to.column ? 40 + boxWidth / 2 : 0];
      return bow ? `M${from.x + boxWidth / 2},${from.y}Q${from.x + bow},${(from.y + to.y) / 2} ${to.x + boxWidth / 2},${to.y}`
        : `M${from.x},${from.y - lift}Q${(from.x + to.x) / 2},${Math.min(from.y, to.y) - lift - 30} ${to.x},${to.y - lift}`;
    };
    drawLegend(shown);
    holder.selectChildren().remove();
    const svg = canvas(holder, FULL_WIDTH, height, 'The graph, coloured by node');
    const scene = svg.append('g');
    const lines = (style, list, shape) => scene.append('path').attr('class', `arrow ${style}`).attr('d', list.map(shape).join(''));
    const plain = arrows.filter(isShown);
    const [flows, waits] = [true, false].map(real => pathArrows.filter(step => isShown(step) && arrowByKey.has(step.key) === real));
    lines('', plain, arrow => through(arrow.route)).attr('stroke-width', Math.max(0.12, Math.min(1, 12 / Math.sqrt(plain.length))));
    lines('feedback', feedback.filter(isShown), arch);
    lines('critical', flows, step => through(arrowByKey.get(step.key).route))
      .style('stroke-width', flows.length > MOST_BOLD_STEPS ? 1.2 : null);
    // In exclusive timing a task may wait for its node rather than for an input.
    lines('critical waits', flows.length > MOST_BOLD_STEPS ? [] : waits, arch);
    scene.selectAll(null).data(bands.length > 1 ? bands : []).join('text').attr('class', 'strong').attr('y', band => band.top + 12)
      .text(({ application }) => `${data.applications[application][0]} · ${seconds(data.applications[application][1])}`);
    const marks = scene.append('g').selectAll(null).data(shown).join('g').attr('class', 'box')
      .attr('transform', box => `translate(${box.x},${box.y})`).call(explain, describe);
    marks.call(boxWidth ? drawBoxes : drawDots, boxWidth);
    const names = svg.append('g');
    zoomable(svg, toolbar, [[0, 0], [FULL_WIDTH, height]], transform => {
      scene.attr('transform', transform);
      if (!boxWidth) {
        // Dots grow more slowly than the gaps between them, and get their names once there is room.
        const growth = Math.min(2, transform.k ** 0.4);
        marks.select('circle').attr('transform', `scale(${growth / transform.k})`);
        const inView = shown.map(box => [box, ...transform.apply([box.x, box.y])])
          .filter(([, x, y]) => x > 0 && x < FULL_WIDTH && y > 0 && y < height);
        names.selectAll('text').data(inView.length <= MOST_LABELLED && transform.k > 1 ? inView : []).join('text').attr('class', 'muted halo')
          .attr('x', ([box, x]) => x + growth * box.radius + 4).attr('y', ([, , y]) => y + 4).text(([box]) => shorten(caption(box), 24));
      }
    });
  };

  const worstFirst = data.worstFirst.filter(application => boxesOf.has(application));
  if (boxes.length > MOST_LABELLED / 2) {
    const names = worstFirst.map(index => `${data.applications[index][0]} (${seconds(data.applications[index][1])})`);
    chooser(toolbar, 'Application', names, 0, index => show([worstFirst[index]]));
  } else if (boxes.length > 0) {
    show(worstFirst);
  }
}
