// The explorer's map: nodes at their built positions on a canvas that pans and zooms.
Moorline.graphCanvas = (canvas, onChoose) => {
  const MOST_LABELS = 140;
  const MOST_EDGES = 6000;
  const pen = canvas.getContext("2d");
  const view = { x: 0, y: 0, scale: 1 };
  const pointers = new Map();
  // `nodes` come most connected first. `lit` maps the nodes in focus to their weight.
  let scene = { nodes: [], edges: [], lit: null, litEdges: [], chosen: null };
  let [width, height, frame, dragged] = [0, 0, 0, 0];
  let colours, hovered, framed;

  // The layout is made for a wide screen, and is drawn out to fill an upright one.
  const tallness = () => (height > width ? 2.2 : 1);
  const screenX = (node) => node.x * view.scale + view.x;
  const screenY = (node) => node.y * tallness() * view.scale + view.y;
  const onScreen = (node) => Math.abs(screenX(node) - width / 2) < width / 2 + 20 && Math.abs(screenY(node) - height / 2) < height / 2 + 20;
  // Dots shrink with the map, but no further than the number of them requires.
  const dotScale = () => Math.min(1.15, Math.max(view.scale * 1.3, Math.min(0.65, 12 / Math.sqrt(scene.nodes.length))));
  const radius = (node) => (4.5 + Math.min(7, Math.sqrt(node.links.length) * 1.1)) * dotScale();

  function colour(name, kind = "") {
    if (!colours.has(name + kind)) {
      const probe = canvas.appendChild(Moorline.el("i", { "data-kind": kind, style: `color:var(${name})` }));
      colours.set(name + kind, getComputedStyle(probe).color);
      probe.remove();
    }
    return colours.get(name + kind);
  }

  function drawEdges(edges, name, alpha, lineWidth) {
    Object.assign(pen, { strokeStyle: colour(name), globalAlpha: alpha, lineWidth });
    const visible = edges.filter(({ from, to }) => onScreen(from) || onScreen(to));
    // More lines than this are a grey wash that takes long to draw, so an even sample stands in.
    const stride = Math.ceil(visible.length / MOST_EDGES);
    for (let at = 0; at < visible.length; at += stride) {
      const { from, to } = visible[at];
      pen.beginPath();
      pen.moveTo(screenX(from), screenY(from));
      pen.lineTo(screenX(to), screenY(to));
      pen.stroke();
    }
  }

  function drawNode(node) {
    const weight = scene.lit ? scene.lit.get(node) : 1;
    pen.globalAlpha = weight === undefined ? 0.16 : 0.6 + 0.4 * weight;
    pen.fillStyle = colour("--ml-kind", node.kind);
    pen.beginPath();
    pen.arc(screenX(node), screenY(node), radius(node), 0, 7);
    pen.fill();
    if (node === scene.chosen || node === hovered) {
      Object.assign(pen, { globalAlpha: 1, strokeStyle: colour("--ml-text"), lineWidth: 2 });
      pen.beginPath();
      pen.arc(screenX(node), screenY(node), radius(node) + 3, 0, 7);
      pen.stroke();
    }
  }

  /** The first labels that fit without touching. */
  function drawLabels(nodes) {
    const font = `500 11.5px ${getComputedStyle(canvas).fontFamily}`;
    Object.assign(pen, { font, globalAlpha: 1, lineWidth: 3.5, lineJoin: "round", textAlign: "center" });
    Object.assign(pen, { strokeStyle: colour("--ml-surface"), fillStyle: colour("--ml-text") });
    const taken = [];
    for (const node of nodes.slice(0, MOST_LABELS * 3)) {
      const text = node.title.length > 26 ? `${node.title.slice(0, 25)}…` : node.title;
      const [x, y, half] = [screenX(node), screenY(node) + radius(node) + 13, text.length * 3.2 + 4];
      if (taken.some((o) => Math.abs(o.x - x) < o.half + half && Math.abs(o.y - y) < 15)) continue;
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
      if (taken.push({ x, y, half }) >= MOST_LABELS) return;
    }
  }

  function draw() {
    frame = 0;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    const crowded = scene.edges.length > 1500;
    drawEdges(scene.edges, "--ml-muted", (scene.lit ? 0.08 : 0.26) / (crowded ? 5 : 1), 1);
    drawEdges(scene.litEdges.filter((edge) => edge.weight < 0.5), "--ml-accent", 0.25, 1);
    drawEdges(scene.litEdges.filter((edge) => edge.weight >= 0.5), "--ml-accent", 0.8, 1.6);
    const visible = scene.nodes.filter(onScreen);
    visible.forEach(drawNode);
    const named = scene.lit ? [...scene.lit.keys()].filter(onScreen) : visible;
    drawLabels([hovered, ...(named.length > 600 ? named.slice(0, 24) : named)].filter(Boolean));
  }

  const redraw = () => (frame ||= requestAnimationFrame(draw));

  function pan(right, down) {
    view.x += right;
    view.y += down;
    framed = null;
    redraw();
  }

  function zoom(factor, x = width / 2, y = height / 2) {
    const scale = Math.min(6, Math.max(0.02, view.scale * factor));
    const grown = scale / view.scale - 1;
    view.scale = scale;
    pan((view.x - x) * grown, (view.y - y) * grown);
  }

  function fit(nodes = scene.nodes) {
    framed = nodes;
    if (!nodes.length || !width) return;
    const range = (axis) => nodes.reduce(([a, b], n) => [Math.min(a, n[axis]), Math.max(b, n[axis])], [1e9, -1e9]);
    const [[left, right], [top, bottom]] = [range("x"), range("y").map((y) => y * tallness())];
    view.scale = Math.max(0.02, Math.min(1.6, (width - 110) / (right - left), (height - 70) / (bottom - top)));
    view.x = width / 2 - ((left + right) / 2) * view.scale;
    view.y = height / 2 - 6 - ((top + bottom) / 2) * view.scale;
    redraw();
  }

  function nodeAt({ offsetX, offsetY }) {
    let [found, least] = [null, 18];
    for (const node of scene.nodes) {
      const distance = Math.hypot(screenX(node) - offsetX, screenY(node) - offsetY);
      if (distance < least) [found, least] = [node, distance];
    }
    return found;
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    dragged = pointers.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const [x, y, before] = [event.offsetX, event.offsetY, pointers.get(event.pointerId)];
    if (!before) {
      const node = nodeAt(event);
      canvas.style.cursor = node ? "pointer" : "";
      if (node !== hovered) redraw();
      hovered = node;
      return;
    }
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(event.pointerId, [x, y]);
    dragged += Math.hypot(x - before[0], y - before[1]);
    if (!other) return pan(x - before[0], y - before[1]);
    const from = (a, b) => Math.hypot(a - other[0], b - other[1]) || 1;
    zoom(from(x, y) / from(...before), ...other);
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && dragged < 6) onChoose(nodeAt(event));
  };
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
  };
  canvas.onkeydown = (event) => {
    const move = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (event.ctrlKey || event.metaKey || !(move || factor)) return;
    event.preventDefault();
    if (move) pan(...move);
    else zoom(factor);
  };

  new ResizeObserver(() => {
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    if (framed) fit(framed);
    redraw();
  }).observe(canvas);

  const recolour = () => {
    colours = new Map();
    redraw();
  };
  const schemes = new MutationObserver(recolour);
  for (const holder of [document.documentElement, document.body]) schemes.observe(holder, { attributes: true });
  recolour();

  return {
    zoom,
    fit,
    show(next) {
      scene = next;
      redraw();
    },
  };
};
