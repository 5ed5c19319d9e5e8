// Reading the files of sql/dashboard/details/cards.sql, whose rows are arrays.

/** The faces and lines of the cards in one file, in order. Each line knows its `face`. */
async function loadShard(number) {
  const [shard, { shapes }] = await Promise.all([loadDetail(`cards/${number}`), loadDetail("names")]);
  if (!shard.read) {
    const faces = new Map(shard.faces.map(readFace).map((face) => [face.faceId, face]));
    const lines = shard.lines.map((row) => readLine(row, faces, shapes)).sort((a, b) => a.place - b.place);
    shard.read = { faces: [...faces.values()], lines };
  }
  return shard.read;
}

function readFace(row) {
  const [cardName, cardId, faceId, faceNo, name, cost, typeLine, size, set, year, isTournament, isCustom] =
    row;
  return { cardName, cardId, faceId, faceNo, name, cost, typeLine, size, set, year, isTournament, isCustom };
}

function readLine(
  [tree, [faceId, place, text, status, kind, isKindInferred, rows, stop, problem]],
  faces,
  shapes,
) {
  const nodes = (rows ?? [])
    .toSorted(([a], [b]) => a - b)
    .map(([id, parent, shape, start, end]) => {
      const [label, type, rule] = shapes[shape];
      return { id, parent, label, type, rule, start, end };
    });
  const root = tree && joinTree(tree, nodes[0], nodes);
  return { face: faces.get(faceId), place, text, status, kind, isKindInferred, stop, problem, nodes, root };
}

/** Gives each node its children and plain values from the line's tree, which has no spans of its own. */
function joinTree({ node: _, ...fields }, node, nodes) {
  Object.assign(node, { values: [], children: [], isTarget: fields.target === true });
  for (const [label, field] of Object.entries(fields)) {
    const waiting = nodes.filter((each) => each.parent === node.id && each.label === label);
    const values = [field].flat();
    const plain = values.filter((value) => !value?.node);
    if (plain.length) node.values.push([label, plain]);
    node.children.push(
      ...values.filter((value) => value?.node).map((value, at) => joinTree(value, waiting[at], nodes)),
    );
  }
  return node;
}
