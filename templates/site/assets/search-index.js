// Finds pages in the index that sitegen/site/search.py writes.
Moorline.find = (() => {
  const WEIGHTS = [1, 1.8, 3, 9]; // A word that is there, is there often, describes the page, names it.
  const parts = new Map();

  function load(name) {
    const fetched = (resolve, onerror) => {
      const src = `${Moorline.root}assets/moorline/search/${name}.js`;
      document.head.append(Moorline.el("script", { src, onerror, onload: ({ target }) => resolve(target.indexPart) }));
    };
    if (!parts.has(name)) parts.set(name, new Promise(fetched));
    return parts.get(name);
  }

  function wordsOf(text) {
    const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    return bare.replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  /** How well a word of a page answers a typed one: "expired" also finds "expiry", less well. */
  function matcher(typed) {
    const stem = typed.replace(/(?<=.{4})(?:ies|ing|ed|es|e|s|y)$/, "");
    if ([...typed].length < 2) return (word) => Number(word === typed);
    return (word) => (word === typed ? 1 : word.startsWith(typed) ? 0.6 : word.startsWith(stem) ? 0.4 : 0);
  }

  async function scoresFor(typed, about) {
    const [first, second] = [...typed].map((letter) => letter.codePointAt(0));
    const fit = matcher(typed);
    const scores = new Map();
    for (const [word, postings] of await load(`words-${(first + 31 * (second ?? 0)) % about.wordParts}`)) {
      const closeness = fit(word);
      for (const posting of closeness ? postings : []) {
        const [page, level] = [posting >> 2, posting & 3];
        const share = level === 3 ? 1 + word.length / about.titleLengths[page] : 1;
        scores.set(page, Math.max(scores.get(page) ?? 0, closeness * WEIGHTS[level] * share));
      }
    }
    return scores;
  }

  /** The words around the first match, as text and marks. Nothing in it is parsed as HTML. */
  function excerpt(text, typed) {
    const fits = typed.map(matcher);
    const matches = (piece) => wordsOf(piece).some((word) => fits.some((fit) => fit(word)));
    const pieces = text.split(/([\p{L}\p{M}\p{N}]+)/u);
    const found = pieces.findIndex(matches);
    const start = found > 24 ? found - 14 : 0;
    const shown = pieces.slice(start, start + 54).map((p) => (matches(p) ? Moorline.el("mark", {}, p) : p));
    return [start ? "…" : "", ...shown, start + 54 < pieces.length ? "…" : ""];
  }

  /** The pages with every word of a query, best first. Each has its `kind`, and can `load` the rest. */
  return async (query) => {
    const typed = wordsOf(query);
    const about = await load("about");
    const scores = await Promise.all(typed.map((word) => scoresFor(word, about)));
    const rarity = (found) => Math.log(1 + about.kinds.length / found.size);
    const hit = (page) => ({
      kind: about.kinds[page],
      score: scores.reduce((sum, found) => sum + found.get(page) * rarity(found), 0),
      async load() {
        const rows = await load(`pages-${Math.floor(page / about.pagesAPart)}`);
        const [url, title, text] = rows[page % about.pagesAPart];
        return { url, title, kind: this.kind, excerpt: excerpt(text, typed) };
      },
    });
    const pages = [...(scores[0]?.keys() ?? [])].filter((page) => scores.every((found) => found.has(page)));
    return pages.map(hit).sort((a, b) => b.score - a.score);
  };
})();
