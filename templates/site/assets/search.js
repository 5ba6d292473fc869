// Search, on its own page and in a dialog that the header opens.
(() => {
  const { el, root } = Moorline;
  const PAGE_SIZE = 12;
  let engine;

  /** Pagefind's index. Each engine gives the number of hits by kind, and loaders for the hits. */
  async function fullText() {
    const basePath = `${root}assets/moorline/search/`;
    const pagefind = await import(`${basePath}pagefind.js`);
    await pagefind.options({ basePath, baseUrl: "/", excerptLength: 22 });
    await pagefind.filters();
    return async (query, kind) => {
      const found = await pagefind.search(query, { filters: kind ? { kind } : {} });
      const load = (result) => async () => {
        const { raw_url: url, meta, filters, excerpt } = await result.data();
        const path = url.slice(1).split("/").map(encodeURIComponent).join("/");
        return { url: path, title: meta.title, kind: filters.kind[0], excerpt: marked(excerpt, meta.title) };
      };
      return { kinds: found.totalFilters.kind ?? {}, hits: found.results.map(load) };
    };
  }

  /** A page opened from disk may fetch nothing, but may load a script with the graph's titles. */
  async function titlesOnly() {
    await new Promise((onload) => {
      document.head.append(el("script", { src: `${root}assets/moorline/graph-data.js`, onload }));
    });
    return async (query, kind) => {
      const words = query.toLowerCase().split(/\s+/);
      const holds = (text) => words.every((word) => text.toLowerCase().includes(word));
      const nodes = moorlineGraph.nodes.filter((n) => holds(`${n.id} ${n.title} ${n.description}`));
      nodes.sort((a, b) => holds(b.title) - holds(a.title));
      const kinds = {};
      for (const node of nodes) kinds[node.kind] = (kinds[node.kind] ?? 0) + 1;
      const shown = nodes.filter((node) => !kind || node.kind === kind);
      const hits = shown.map((node) => async () => ({ ...node, excerpt: [node.description] }));
      return { kinds, hits, note: " in titles and descriptions. Served over HTTP, all text is searched." };
    };
  }

  /** An excerpt with its marks. It is never parsed as HTML: its words are an author's. */
  function marked(excerpt, title) {
    const parts = excerpt.split(/<\/?mark>/).map((part) => part.replaceAll("&lt;", "<").replaceAll("&gt;", ">"));
    // One from the top of a page starts with the title, which the row shows already.
    let repeated = parts.join("").startsWith(title) ? title.length + 1 : 0;
    return parts.map((part, at) => {
      const text = part.slice(Math.max(0, repeated));
      repeated -= part.length;
      return at % 2 && text ? el("mark", {}, text) : text;
    });
  }

  function row({ url, title, kind, excerpt }) {
    const label = el("span", { class: "ml-kind", "data-kind": kind }, kind);
    const link = el("a", { href: root + url }, label, el("strong", {}, title), el("p", {}, ...excerpt));
    return el("li", {}, link);
  }

  function mount(box) {
    const input = el("input", { type: "search", placeholder: "Search everything", "aria-label": "Search" });
    const kinds = el("div", { class: "ml-search-kinds", role: "group", "aria-label": "Kind" });
    const status = el("p", { role: "status" });
    const list = el("ul", { class: "ml-results" });
    const more = el("button", { type: "button", class: "ml-button", hidden: "" }, "Show more");
    let kind = "";
    let latest = 0;

    function kindButton(name, count) {
      const onclick = () => {
        kind = name;
        search().then(() => kinds.querySelector("[aria-pressed=true]")?.focus());
      };
      const attributes = { type: "button", "aria-pressed": name === kind, value: name, onclick };
      return el("button", attributes, `${name || "all"} ${count}`);
    }

    async function search(shown = PAGE_SIZE) {
      const turn = ++latest;
      const query = input.value.trim();
      engine ??= location.protocol === "file:" ? titlesOnly() : fullText().catch(titlesOnly);
      const found = query ? await (await engine)(query, kind) : { kinds: {}, hits: [] };
      const hits = await Promise.all(found.hits.slice(0, shown).map((load) => load()));
      if (turn !== latest) return;
      const counts = Object.entries(found.kinds).filter(([name, count]) => count || name === kind);
      const total = counts.reduce((sum, [, count]) => sum + count, 0);
      const buttons = [["", total], ...counts.sort((a, b) => b[1] - a[1])];
      kinds.replaceChildren(...(total ? buttons.map((pair) => kindButton(...pair)) : []));
      list.replaceChildren(...hits.map(row));
      const count = found.hits.length;
      status.textContent = query && `${count || "No"} result${count === 1 ? "" : "s"}${found.note ?? ""}`;
      more.hidden = count <= shown;
      more.onclick = () => search(shown + PAGE_SIZE);
    }

    input.oninput = () => search();
    box.onkeydown = (event) => {
      const stops = [input, ...list.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter" && event.target === input) stops[1]?.click();
      if (step) {
        event.preventDefault();
        stops[stops.indexOf(event.target) + step]?.focus();
      }
    };
    box.classList.add("ml-search");
    box.append(input, kinds, status, list, more);
    return input;
  }

  Moorline.each("[data-ml-search]", (box) => {
    const input = mount(box);
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
    if (input.value) input.oninput();
  });

  Moorline.each(".ml-search-open", (opener) => {
    let dialog;
    const open = (event) => {
      event.preventDefault();
      if (!dialog) {
        dialog = el("dialog", { "aria-label": "Search", closedby: "any" });
        dialog.onclick = ({ target }) => target === dialog && dialog.close();
        mount(dialog);
        opener.after(dialog);
      }
      dialog.showModal();
      dialog.querySelector("input").select();
    };
    opener.onclick = open;
    document.addEventListener("keydown", (event) => {
      const typing = event.target.closest("input, select, textarea");
      if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) open(event);
    });
  });
})();
