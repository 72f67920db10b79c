/**
 * Lays a directed acyclic graph out in columns, in time linear in its arrows and their bends. Gives each box a column
 * and a row, the pitch of the rows in its column, and each arrow its route. With bends, an arrow that skips columns gets
 * a slot of its own in each.
 */
function layOut(boxes, arrows, withBends) {
  const BEND_HEIGHT = 0.35;
  const SWEEPS = 8;
  for (const box of boxes) {
    Object.assign(box, { column: 0, height: 1, before: [], after: [], waiting: 0 });
  }
  const outgoing = d3.group(arrows, arrow => arrow.from);
  arrows.forEach(arrow => arrow.to.waiting++);
  const sources = boxes.filter(box => box.waiting === 0);
  const slots = [...sources];
  for (const box of slots) {
    for (const { to } of outgoing.get(box) ?? []) {
      to.column = Math.max(to.column, box.column + 1);
      if (--to.waiting === 0) {
        slots.push(to);
      }
    }
  }
  // A source stands just before its first reader rather than at the far left.
  for (const source of sources) {
    source.column = (d3.min(outgoing.get(source) ?? [], arrow => arrow.to.column) ?? 1) - 1;
  }

  for (const arrow of arrows) {
    const { from, to } = arrow;
    const bends = d3.range(from.column + 1, withBends ? to.column : 0)
      .map(column => ({ column, height: BEND_HEIGHT, before: [], after: [] }));
    slots.push(...bends);
    arrow.route = [from, ...bends, to];
    for (const [left, right] of d3.pairs(arrow.route)) {
      left.after.push(right);
      right.before.push(left);
    }
  }

  const columns = d3.sort(d3.groups(slots, slot => slot.column), ([column]) => column).map(([, members]) => members);
  const heights = new Map(columns.map(members => [members, d3.sum(members, slot => slot.height)]));
  const rows = d3.max(heights.values()) ?? 0;
  const stack = members => {
    // Short columns spread out, up to a row's gap between neighbours; far more in a crowd, where boxes are dots.
    const pitch = Math.min(rows / heights.get(members), withBends ? 1.6 : Math.max(2, rows / 12));
    let top = (rows - pitch * heights.get(members)) / 2;
    for (const slot of members) {
      slot.pitch = pitch;
      slot.row = top + (pitch * slot.height) / 2;
      top += pitch * slot.height;
    }
  };
  columns.forEach(stack);
  // Each sweep orders a column by the mean row of its neighbours on one side, which undoes most crossings.
  for (let sweep = 1; sweep <= SWEEPS; sweep++) {
    const side = sweep % 2 === 0 ? 'before' : 'after';
    for (const members of side === 'before' ? columns : d3.reverse(columns)) {
      const wish = new Map(members.map(slot => [slot, d3.mean(slot[side], neighbour => neighbour.row) ?? slot.row]));
      stack(members.sort((a, b) => wish.get(a) - wish.get(b)));
    }
  }
  return { columns: columns.length, rows };
}
