// The objective against time, and latency against power: as ratios over all problems, or as they are for one.
{
  const problems = data.problems.map(({ name, runs }) => runs.map(
    ([algorithm, feasible, time, latency, power, history, value]) => (
      { problem: name, algorithm, feasible, time, latency, power, history, value })));
  const algorithms = [...new Set(problems.flat().map(run => run.algorithm))];
  const colour = run => colourOf(algorithms.indexOf(run.algorithm));
  const section = d3.select('#tradeoffs');
  const toolbar = section.append('div').attr('class', 'toolbar');
  const pair = section.append('div').attr('class', 'pair');
  const times = value => `${digits(value)}×`;
  const formatValue = { latency: seconds, meanLatency: seconds, power: watts }[data.figure] ?? digits;
  legend(toolbar, algorithms);

  /** Each figure over the least of its problem's feasible runs. */
  const asRatios = runs => {
    const best = field => d3.min(runs.filter(run => run.feasible), run => run[field]) ?? d3.min(runs, run => run[field]);
    const [latency, power, value] = ['latency', 'power', 'value'].map(best).map(least => figure => (least ? figure / least : 1));
    return runs.map(run => ({ ...run, latency: latency(run.latency), power: power(run.power), value: value(run.value),
      history: run.history.map(([time, reached]) => [time, value(reached)]) }));
  };

  /** One mark for each algorithm, at the geometric mean of its feasible runs, or of all if it has none. */
  const centres = runs => d3.groups(runs, run => run.algorithm).map(([algorithm, all]) => {
    const feasible = all.filter(run => run.feasible);
    const mean = field => Math.exp(d3.mean(feasible.length ? feasible : all, run => Math.log(run[field])));
    const problem = `geometric mean; ${feasible.length} of ${all.length} feasible`;
    return { problem, algorithm, feasible: feasible.length > 0, time: mean('time'), latency: mean('latency'), power: mean('power'),
      value: mean('value') };
  });

  const scatter = (title, runs, field, xAxis, height, formatHeight) => {
    const steps = field === 'time' ? runs.flatMap(run => run.history) : [];
    const { svg, x, y } = plot(pair, title, HALF_WIDTH, 380,
      { ...xAxis, values: [...runs.map(run => run[field]), ...steps.map(step => step[0])], fromZero: false },
      { values: [...runs.map(run => run[height]), ...steps.map(step => step[1])], format: formatHeight, logAbove: 4, fromZero: false });
    const marks = (points, radius, opacity) => svg.append('g').attr('opacity', opacity).selectAll(null).data(points).join('circle')
      .attr('cx', run => x(run[field])).attr('cy', run => y(run[height])).attr('r', radius).attr('stroke-width', radius / 3)
      .attr('stroke', colour).style('fill', run => (run.feasible ? colour(run) : 'var(--card)'))
      .call(explain, run => `${run.algorithm}${run.feasible ? '' : ', not feasible'}\n${run.problem}\n`
        + `${height === 'value' ? data.figure : height} ${formatHeight(run[height])}, ${field} ${xAxis.format(run[field])}`);
    const staircase = d3.line(step => x(step[0]), step => y(step[1])).curve(d3.curveStepAfter);
    svg.selectAll(null).data(steps.length ? runs.filter(run => run.history.length) : []).join('path').attr('class', 'line')
      .attr('stroke', colour).attr('opacity', 0.6).attr('d', run => staircase([...run.history, [run.time, run.value]]));
    marks(runs, runs.length > 1000 ? 1.5 : 3, 0.4);
    const means = centres(runs);
    marks(means, 6, 1);
    nameMarks(svg, means.map(run => ({ name: run.algorithm, x: x(run[field]), y: y(run[height]) })));
  };

  /** Puts each name beside its mark, or above the names that are in the way. */
  const nameMarks = (svg, marks) => {
    const placed = [];
    for (const mark of d3.sort(marks, each => -each.y)) {
      const width = mark.name.length * 7;
      const left = mark.x + 11 + width > HALF_WIDTH ? mark.x - 11 - width : mark.x + 11;
      let y = mark.y;
      while (placed.some(other => Math.abs(other.y - y) < 13 && left < other.left + other.width && other.left < left + width)) {
        y -= 2;
      }
      placed.push({ left, width, y });
      svg.append('text').attr('class', 'halo').attr('x', left).attr('y', y + 4).text(mark.name);
    }
  };

  const several = problems.length > 1;
  const names = data.problems.map(problem => problem.name);
  chooser(toolbar, 'Problem', several ? ['All problems, as ratios to the best', ...names] : names, 0, index => {
    const all = several && index === 0;
    const runs = all ? problems.flatMap(asRatios) : problems[several ? index - 1 : 0];
    pair.selectChildren().remove();
    scatter(`${data.figure} against time`, runs, 'time', { label: 'time to place', format: seconds, logAbove: 4 },
      'value', all ? times : formatValue);
    scatter('latency against power', runs, 'power', { label: 'power', format: all ? times : watts, logAbove: 8 },
      'latency', all ? times : seconds);
  });
}
