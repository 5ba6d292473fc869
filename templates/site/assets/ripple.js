// The walk of `moorline ripple`, over graph.json. A test holds the two to the same weights.
Moorline.rippler = (graph) => {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const steps = new Map(graph.nodes.map((node) => [node.id, []]));
  for (const edge of graph.edges) {
    // Imports are followed file by file instead, which a derived edge only sums up.
    if (edge.origin === "derived") continue;
    steps.get(edge.target).push([edge.source, edge]);
    if (!graph.ripple.one_way.includes(edge.relation)) steps.get(edge.source).push([edge.target, edge]);
  }

  // An item's id is an entry's id, or the number of a file.
  const isFile = (item) => typeof item.id === "number";
  const then = (item, id, weight, throughCode = false) => ({
    id,
    weight: Number((item.weight * weight).toFixed(12)),
    depth: item.depth + (throughCode ? 0 : 1),
    via: [...item.via, id],
    throughCode,
  });

  /** The entries that a change to `start` reaches, strongest first. */
  return (start, { depth, minWeight, relations }) => {
    const best = new Map();

    function keepBest(offers) {
      const kept = new Map();
      for (const offer of offers) {
        const key = `${isFile(offer) ? "file" : offer.throughCode} ${offer.id}`;
        if (offer.weight >= minWeight && offer.weight > (best.get(key)?.weight ?? -1)) {
          best.set(key, offer);
          kept.set(key, offer);
        }
      }
      return [...kept.values()];
    }

    function settle(offers) {
      const layer = keepBest(offers);
      const bound = (item) => graph.files[item.id].entries.map((id) => then(item, id, 1, true));
      return [...layer, ...keepBest(layer.filter(isFile).flatMap(bound))];
    }

    const overLinks = (item) =>
      (isFile(item) ? [] : steps.get(item.id))
        .filter(([id, edge]) => relations.has(edge.relation) && !item.via.includes(id))
        .map(([id, edge]) => then(item, id, edge.weight));

    function overImports(item) {
      if (!relations.has("imports") || item.throughCode) return [];
      const files = isFile(item) ? [item.id] : nodes.get(item.id).files;
      const own = new Set([...files, ...item.via]);
      return files.flatMap((file) => {
        const at = isFile(item) ? item : then(item, file, 1, true);
        const importers = graph.files[file].importers.filter((other) => !own.has(other));
        return importers.map((other) => then(at, other, graph.ripple.import_weight));
      });
    }

    let layer = settle([{ id: start, weight: 1, depth: 0, via: [start], throughCode: false }]);
    for (let step = 0; step < depth; step++) {
      layer = settle([...layer.flatMap(overLinks), ...layer.flatMap(overImports)]);
    }
    const found = new Map();
    const order = (a, b) => b.weight - a.weight || a.depth - b.depth || (a.id < b.id ? -1 : 1);
    for (const item of [...best.values()].filter((item) => !isFile(item)).sort(order)) {
      if (item.id !== start && !found.has(item.id)) found.set(item.id, item);
    }
    return [...found.values()];
  };
};
