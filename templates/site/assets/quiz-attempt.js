/* One attempt at a quiz: drawing its questions, keeping it across reloads, and grading it. */
(() => {
  const pick = (list) => list[Math.floor(Math.random() * list.length)];

  /** One variant of each slot asked, in the order written. A retry prefers other variants. */
  function draw(rules, last) {
    const slots = [...rules.slots];
    while (slots.length > rules.asked) slots.splice(Math.floor(Math.random() * slots.length), 1);
    const questions = slots.map((variants) => {
      const fresh = variants.filter((variant) => !last?.questions.includes(variant.id));
      return pick(fresh.length ? fresh : variants).id;
    });
    const deadline = rules.seconds ? Date.now() + rules.seconds * 1000 : null;
    return { questions, answers: {}, deadline, graded: false, late: false };
  }

  /** The stored attempt, unless the quiz has changed so that it no longer fits. */
  function restore(rules) {
    const attempt = Moorline.store.get(`attempt:${rules.id}`);
    const known = new Set(rules.slots.flat().map((question) => question.id));
    const fits =
      Array.isArray(attempt?.questions) &&
      attempt.questions.length === rules.asked &&
      attempt.questions.every((id) => known.has(id)) &&
      Object.values(attempt.answers || [null]).every(Array.isArray) &&
      Number.isFinite(attempt.deadline) === Boolean(rules.seconds);
    return fits ? attempt : null;
  }

  /** A question earns its weight only if exactly the right choices are made. */
  function grade(rules, attempt) {
    const asked = rules.slots.flat().filter((question) => attempt.questions.includes(question.id));
    const right = asked.filter(({ id, correct }) => {
      const chosen = attempt.answers[id] || [];
      return chosen.length === correct.length && correct.every((key) => chosen.includes(key));
    });
    const points = (questions) => questions.reduce((sum, question) => sum + question.weight, 0);
    const share = points(right) / points(asked);
    return { asked, right, share, passed: share >= rules.threshold - 1e-9 };
  }

  Moorline.attempts = {
    draw,
    restore,
    grade,
    keep: (rules, attempt) => Moorline.store.set(`attempt:${rules.id}`, attempt),
  };
})();
