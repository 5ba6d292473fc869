// Search, on its own page and in a dialog that the header opens.
(() => {
  const { el, root } = Moorline;
  const PAGE_SIZE = 12;
  const MOST_COPIES = 8; // For each row, so that a manual with many versions is not loaded whole.
  const RETRIES = 3;

  /** Keep a search in the address, so that it can be shared and Back returns to it. */
  function remember(q, kind) {
    const address = Moorline.address({ q, kind });
    if (address !== location.href) history.replaceState(history.state, "", address);
  }

  /** Open each closed `details` that holds one of the words that a followed result had marked. */
  function reveal() {
    const { page, words = [] } = Moorline.store.get("sought", "*") ?? {};
    if (page !== location.pathname) return;
    Moorline.store.set("sought", null, "*");
    for (const details of document.querySelectorAll("article details")) {
      if (words.some((word) => details.textContent.includes(word))) details.open = true;
    }
  }

  /** Hits in groups that would read alike, as the copies of a doc for each version do. */
  function alike(hits) {
    const groups = new Map();
    for (const hit of hits) {
      const words = hit.excerpt.map((piece) => piece.textContent ?? piece);
      const key = hit.path ? JSON.stringify([hit.title, hit.heading, words]) : hit.url;
      groups.set(key, [...(groups.get(key) ?? []), hit]);
    }
    return [...groups.values()];
  }

  function row([{ url, title, path, heading, kind, retired, excerpt }, ...copies]) {
    const label = el("span", { class: "ml-kind", "data-kind": kind }, kind);
    const section = heading ? ` › ${heading}` : "";
    const badge = retired ? el("span", { class: "ml-badge", "data-tone": "warn" }, retired) : "";
    const link = el("a", { href: root + url }, label, el("strong", {}, title), section, " ", badge, el("p", {}, ...excerpt));
    if (path) link.append(el("small", {}, path));
    const others = copies.map((copy) => el("a", { href: root + copy.url }, el("small", {}, `Also in ${copy.path}`)));
    const folded = others.length > 2 ? [el("details", {}, el("summary", {}, `${others.length} more copies`), ...others)] : others;
    const onclick = ({ currentTarget }) => {
      const words = [...link.querySelectorAll("mark")].map((mark) => mark.textContent);
      Moorline.store.set("sought", { page: currentTarget.pathname, words }, "*");
    };
    for (const each of [link, ...others]) each.onclick = onclick;
    return el("li", {}, link, ...folded);
  }

  function mount(box) {
    const input = el("input", { type: "search", placeholder: "Search everything", "aria-label": "Search" });
    const kinds = el("div", { class: "ml-search-kinds", role: "group", "aria-label": "Kind" });
    const status = el("p", { role: "status" });
    const list = el("ul", { class: "ml-results" });
    const more = el("button", { type: "button", class: "ml-button", hidden: "" }, "Show more");
    const asked = new URLSearchParams(location.search);
    input.value = asked.get("q") ?? "";
    let kind = asked.get("kind") ?? "";
    let latest = 0;
    let retry;

    function kindButton(name, count) {
      const onclick = () => {
        kind = name;
        search().then(() => kinds.querySelector("[aria-pressed=true]")?.focus());
      };
      const attributes = { type: "button", "aria-pressed": name === kind, value: name, onclick };
      return el("button", attributes, `${name || "all"} ${count}`);
    }

    /** Gives whether the list now shows the results for what is typed. */
    async function search(shown = PAGE_SIZE, failures = 0) {
      const turn = ++latest;
      const query = input.value.trim();
      clearTimeout(retry);
      if (box.open !== false) remember(query, query && kind);
      if (!list.children.length && !failures) status.textContent = query && "Searching…";
      try {
        await show(query, shown, turn);
        return turn === latest;
      } catch {
        if (turn !== latest) return false;
        const again = el("button", { type: "button", class: "ml-button", onclick: () => search() }, "Try again");
        status.replaceChildren("The search index could not be loaded. ", again);
        for (const part of [kinds, list]) part.replaceChildren();
        more.hidden = true;
        if (failures < RETRIES) retry = setTimeout(() => search(shown, failures + 1), 2000 * 2 ** failures);
        return false;
      }
    }

    async function show(query, shown, turn) {
      const all = query ? await Moorline.find(query) : [];
      const found = all.filter((hit) => !kind || hit.kind === kind);
      const hits = [];
      for (let rows = 0; rows < shown && hits.length < Math.min(found.length, MOST_COPIES * shown); rows = alike(hits).length) {
        hits.push(...(await Promise.all(found.slice(hits.length, hits.length + shown).map((hit) => hit.load()))));
      }
      if (turn !== latest) return;
      const counts = new Map(kind ? [[kind, 0]] : []);
      for (const hit of all) counts.set(hit.kind, (counts.get(hit.kind) ?? 0) + 1);
      const buttons = [["", all.length], ...[...counts].sort((a, b) => b[1] - a[1])];
      kinds.replaceChildren(...(all.length ? buttons.map((pair) => kindButton(...pair)) : []));
      list.replaceChildren(...alike(hits).map(row));
      const count = found.length;
      status.textContent = query && `${count || "No"} result${count === 1 ? "" : "s"}`;
      more.hidden = count <= hits.length;
      more.onclick = () => search(Math.max(shown, list.children.length) + PAGE_SIZE);
    }

    input.oninput = () => search();
    box.onkeydown = (event) => {
      const stops = [input, ...list.querySelectorAll("li > a, summary, [open] > a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter" && event.target === input && !event.isComposing) {
        search().then((isCurrent) => isCurrent && list.querySelector("a")?.click());
      }
      if (step) {
        event.preventDefault();
        stops[stops.indexOf(event.target) + step]?.focus();
      }
    };
    box.classList.add("ml-search");
    box.append(input, kinds, status, list, more);
    return input;
  }

  reveal();

  Moorline.each("[data-ml-search]", (box) => {
    const input = mount(box);
    input.focus();
    if (input.value) input.oninput();
  });

  Moorline.each(".ml-search-open", (opener) => {
    let dialog;
    const open = (event) => {
      event?.preventDefault();
      if (!dialog) {
        dialog = el("dialog", { "aria-label": "Search", closedby: "any" });
        mount(dialog);
        dialog.onclose = () => remember("", "");
        opener.after(dialog);
      }
      dialog.showModal();
      dialog.querySelector("input").select();
      dialog.querySelector("input").oninput();
    };
    if (new URLSearchParams(location.search).get("q") && !document.querySelector("[data-ml-search]")) open();
    opener.onclick = open;
    document.addEventListener("keydown", (event) => {
      const typing = event.target.closest("input, select, textarea");
      if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) open(event);
    });
  });
})();
