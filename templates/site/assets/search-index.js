// Splits a query as `query_terms` in moorline/text/words.py does: a page needs one word of each list.
Moorline.queryTerms = (query) => {
  const UNSPACED = /[\u0e00-\u0eff\u3005\u3040-\u30ff\u3400-\u9fff]+/g;
  const NAME_BREAK = /_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])(?![A-Z]s(?![a-z]))/;
  const PARTICLE = /[\u3400-\u9fff\u30a0-\u30ff][のをにがはでと][\u3400-\u9fff\u30a0-\u30ff]/;
  const bare = query.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").replace(/\p{M}/gu, "");

  function ofName(name) {
    const parts = name.split(NAME_BREAK).filter(Boolean).map((part) => part.toLowerCase());
    return parts.map((part) => [...new Set([part, parts.join("")])]);
  }

  function ofLetter(letter, at, letters) {
    if (at && PARTICLE.test(letters.slice(at - 1, at + 2).join(""))) return [];
    const alone = letters.length === 1 || /[\u3400-\u9fff]/.test(letter) ? [letter] : [];
    const pairs = [letters.slice(Math.max(at - 1, 0), at + 1), letters.slice(at, at + 2)];
    return [...alone, ...pairs.filter((pair) => pair.length === 2).map((pair) => pair.join(""))];
  }

  const runs = bare.replace(UNSPACED, " $& ").match(/[\p{L}\p{N}_]+/gu) ?? [];
  const terms = runs.flatMap((run) => (run.match(UNSPACED) ? [...run].map(ofLetter) : ofName(run)));
  return [...new Map(terms.filter((term) => term.length).map((term) => [term.join(" "), term])).values()];
};

// Finds pages in the index that sitegen/site/search.py writes.
Moorline.find = (() => {
  const WEIGHTS = [1, 1.8, 3, 9]; // A word that is there, is there often, describes the page, names it.
  const WHOLE_NAME = 10; // `mixGlaze` anywhere in a page says more than "mix" in its title.
  const OLD_COPY = 0.25; // A manual's copy for an earlier version gives way to today's pages.
  const parts = new Map();

  function load(name) {
    const fetched = (resolve, reject) => {
      // A failure is forgotten, so that the next search asks again.
      const onerror = () => {
        parts.delete(name);
        reject(new Error(`${name} could not be loaded`));
      };
      const src = `${Moorline.root}assets/moorline/search/${name}.js`;
      document.head.append(Moorline.el("script", { src, onerror, onload: ({ target }) => resolve(target.indexPart) }));
    };
    if (!parts.has(name)) parts.set(name, new Promise(fetched));
    return parts.get(name);
  }

  /** How well a word of a page answers a typed one: "expired" also finds "expiry", less well. */
  function matcher(typed) {
    const stem = typed.replace(/(?<=.{4})(?:ies|ing|ed|es|e|s|y)$/, "");
    if ([...typed].length < 2) return (word) => Number(word === typed);
    return (word) => (word === typed ? 1 : word.startsWith(typed) ? 0.6 : word.startsWith(stem) ? 0.4 : 0);
  }

  async function scoresFor(typed, about) {
    const [first, second] = [...typed].map((letter) => letter.codePointAt(0));
    const rows = await load(`words-${(first + 31 * (second ?? 0)) % about.wordParts}`);
    // The browser has no stemmer. It looks the stem up, or else tries the word without its ending.
    const typedStem = rows.find(([word]) => word === typed)?.[2] ?? typed.replace(/(?:(.)\1?(?:ing|ed)|s)$/, "$1");
    const fit = matcher(typed);
    const scores = new Map();
    for (const [word, postings, stem] of rows) {
      const closeness = Math.max(fit(word), stem === typedStem ? 0.5 : 0);
      for (const posting of closeness ? postings : []) {
        const [page, level] = [posting >> 2, posting & 3];
        const share = level === 3 ? 1 + word.length / about.titleLengths[page] : 1;
        scores.set(page, Math.max(scores.get(page) ?? 0, closeness * WEIGHTS[level] * share));
      }
    }
    return scores;
  }

  /** The pages with any word of a term. One that has a whole name as well as its part gains both. */
  async function scoresForTerm(term, about) {
    const sums = new Map();
    (await Promise.all(term.map((word) => scoresFor(word, about)))).forEach((scores, at) => {
      const weight = at && /^[a-z0-9]+$/.test(term[at]) ? WHOLE_NAME : 1;
      for (const [page, score] of scores) sums.set(page, (sums.get(page) ?? 0) + weight * score);
    });
    return sums;
  }

  /** The words around the first match, as text and marks. Nothing in it is parsed as HTML. */
  function excerpt(text, typed) {
    const fits = typed.flat().map(matcher);
    const matches = (piece) => Moorline.queryTerms(piece).flat().some((word) => fits.some((fit) => fit(word)));
    const pieces = text.split(/([\p{L}\p{M}\p{N}]+)/u);
    const found = pieces.findIndex(matches);
    const start = found > 24 ? found - 14 : 0;
    const shown = pieces.slice(start, start + 54).map((p) => (matches(p) ? Moorline.el("mark", {}, p) : p));
    return [start ? "…" : "", ...shown, start + 54 < pieces.length ? "…" : ""];
  }

  /** The first passage with most of the query's terms. A whole name, or a term in its heading, counts for more. */
  function bestOf(passages, title, typed) {
    const terms = typed.map((term) => term.map(matcher));
    const count = (text) => {
      const words = [...new Set(Moorline.queryTerms(text).flat())];
      return terms.filter((fits) => words.some((word) => fits.some((fit) => fit(word)))).length;
    };
    if (count(title) === terms.length) return ["", "", passages[0][2]];
    const names = typed.filter((term) => /^[a-z0-9]+$/.test(term[1] ?? "")).map((term) => term[1]);
    const named = (text) => Number(names.length > 0 && Moorline.queryTerms(text).flat().some((word) => names.includes(word)));
    const score = (heading, all) => count(all) + named(all) + count(heading) / (terms.length + 1);
    const scores = passages.map(([, heading, text]) => score(heading, `${heading} ${text}`));
    return passages[scores.indexOf(Math.max(...scores))];
  }

  /** The pages with every word of a query, best first and retired ones last. Each has its `kind`, and can `load` the rest. */
  return async (query) => {
    const typed = Moorline.queryTerms(query);
    const about = await load("about");
    const scores = await Promise.all(typed.map((term) => scoresForTerm(term, about)));
    const rarity = (found) => Math.log(1 + about.kinds.length / found.size);
    const hit = (page) => ({
      kind: about.kinds[page],
      retired: about.retired[page] ?? "",
      score: scores.reduce((sum, found) => sum + found.get(page) * rarity(found), 0) * (about.oldCopies[page] ? OLD_COPY : 1),
      async load() {
        const rows = await load(`pages-${Math.floor(page / about.pagesAPart)}`);
        const [url, title, passages, path] = rows[page % about.pagesAPart];
        const [id, heading, text] = bestOf(passages, title, typed);
        const place = id ? `${url}#${encodeURIComponent(id)}` : url;
        return { url: place, title, path, heading, kind: this.kind, retired: this.retired, excerpt: excerpt(text, typed) };
      },
    });
    const pages = [...(scores[0]?.keys() ?? [])].filter((page) => scores.every((found) => found.has(page)));
    return pages.map(hit).sort((a, b) => !b.retired - !a.retired || b.score - a.score);
  };
})();
