/* The quiz page: shows an attempt, takes its answers, runs its clock and hands it in. */
(() => {
  const { attempts, progress } = Moorline;
  const LAST_SECONDS = 60;
  const part = (within, name) => within.querySelector(`[data-part="${name}"]`);

  class Quiz {
    constructor(root) {
      this.root = root;
      this.rules = JSON.parse(root.dataset.mlQuiz);
      this.form = part(root, "form");
      this.boxes = new Map([...this.form.querySelectorAll("fieldset")].map((box) => [box.dataset.question, box]));
      this.attempt = attempts.restore(this.rules);
      // Once progress is cleared, an old result must not outlive it.
      if (this.attempt?.graded && !progress.exported().items[this.rules.id]) this.attempt = null;
      if (!this.attempt && !this.rules.seconds) this.attempt = attempts.draw(this.rules);
      this.listen();
      this.show();
    }

    listen() {
      part(this.root, "start")?.addEventListener("click", () => this.begin());
      part(this.root, "retry").addEventListener("click", () => this.begin());
      this.form.addEventListener("change", (event) => this.answer(event.target.closest("fieldset")));
      this.form.addEventListener("submit", (event) => {
        event.preventDefault();
        this.handIn();
      });
      // Enter on a choice would hand the whole quiz in.
      this.form.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
      });
      progress.watch((all) => {
        const record = all.get(this.rules.id);
        const tries = record?.attempts === 1 ? "1 try" : `${record?.attempts} tries`;
        part(this.root, "best").textContent = record?.attempts
          ? `${progress.percent(record.best)} in ${tries}`
          : "Not tried";
      });
    }

    begin() {
      this.attempt = attempts.draw(this.rules, this.attempt);
      attempts.keep(this.rules, this.attempt);
      this.show();
      this.reveal(this.boxes.get(this.attempt.questions[0]));
    }

    answer(box) {
      const chosen = [...box.querySelectorAll("input:checked")].map((input) => input.value);
      if (!this.isLate()) this.attempt.answers[box.dataset.question] = chosen;
      attempts.keep(this.rules, this.attempt);
      this.showCount();
    }

    isLate() {
      return Boolean(this.attempt.deadline) && Date.now() >= this.attempt.deadline;
    }

    handIn() {
      if (!this.attempt || this.attempt.graded) return;
      // The same exam may be open in another tab, which has handed it in already.
      const stored = attempts.restore(this.rules);
      if (stored?.graded && stored.deadline && stored.deadline === this.attempt.deadline) {
        this.attempt = stored;
      } else {
        Object.assign(this.attempt, { graded: true, late: this.isLate() });
        attempts.keep(this.rules, this.attempt);
        const { share, passed } = attempts.grade(this.rules, this.attempt);
        progress.update(this.rules.id, (old) => ({
          attempts: old.attempts + 1,
          best: Math.max(old.best, share),
          done: old.done || passed,
        }));
      }
      this.show();
      this.reveal(part(this.root, "result"));
    }

    reveal(element) {
      element.focus({ preventScroll: true });
      element.scrollIntoView({ block: "start" });
    }

    show() {
      const { attempt } = this;
      clearInterval(this.clock);
      const gate = part(this.root, "gate");
      if (gate) gate.hidden = Boolean(attempt);
      this.form.hidden = !attempt;
      if (!attempt) return;
      const result = attempt.graded ? attempts.grade(this.rules, attempt) : null;
      part(this.root, "bar").hidden = attempt.graded;
      this.showResult(result);
      for (const [id, box] of this.boxes) this.showQuestion(id, box, result);
      this.showCount();
      if (attempt.deadline && !attempt.graded) {
        this.clock = setInterval(() => this.tick(), 250);
        this.tick();
      }
    }

    showQuestion(id, box, result) {
      const { questions, answers } = this.attempt;
      const chosen = answers[id] || [];
      const key = result?.asked.find((question) => question.id === id);
      const isRight = Boolean(key) && result.right.includes(key);
      box.hidden = !questions.includes(id);
      part(box, "number").textContent = `Question ${questions.indexOf(id) + 1} of ${questions.length}`;
      const mark = part(box, "mark");
      mark.hidden = !key;
      mark.dataset.tone = isRight ? "good" : "bad";
      mark.textContent = isRight ? "Correct" : chosen.length ? "Incorrect" : "Not answered";
      part(box, "why")?.toggleAttribute("hidden", !key);
      for (const choice of box.querySelectorAll(".ml-choice")) {
        const input = choice.querySelector("input");
        input.checked = chosen.includes(input.value);
        input.disabled = Boolean(key);
        const right = key?.correct.includes(input.value);
        const outcome = right ? "right" : key && input.checked ? "wrong" : "";
        choice.dataset.outcome = outcome;
        const notes = { right: input.checked ? "Your answer" : "Right answer", wrong: "Your answer" };
        choice.querySelector(".ml-choice-note").textContent = notes[outcome] || "";
      }
    }

    showResult(result) {
      const panel = part(this.root, "result");
      panel.hidden = !result;
      if (!result) return;
      const mark = `${Number((this.rules.threshold * 100).toFixed(2))}%`;
      const late = this.attempt.late ? "Time ran out. " : "";
      panel.dataset.tone = result.passed ? "good" : "bad";
      part(panel, "score").textContent = progress.percent(result.share);
      part(panel, "verdict").textContent = result.passed ? "Passed" : "Not passed";
      part(panel, "detail").textContent =
        `${late}${result.right.length} of ${result.asked.length} correct. The pass mark is ${mark}.`;
      part(panel, "retry").classList.toggle("ml-primary", !result.passed);
    }

    showCount() {
      const { questions, answers } = this.attempt;
      const answered = questions.filter((id) => answers[id]?.length).length;
      part(this.root, "answered").textContent = `${answered} of ${questions.length} answered`;
    }

    tick() {
      // A theme with instant navigation swaps the page without unloading this script.
      if (!this.root.isConnected) return clearInterval(this.clock);
      if (this.isLate()) return this.handIn();
      const left = Math.ceil((this.attempt.deadline - Date.now()) / 1000);
      const [clock, alarm] = [part(this.root, "clock"), part(this.root, "alarm")];
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.dataset.tone = left <= LAST_SECONDS ? "bad" : "";
      const warning = left <= LAST_SECONDS ? "The last minute has begun." : "";
      if (alarm.textContent !== warning) alarm.textContent = warning;
    }
  }

  Moorline.each("[data-ml-quiz]", (root) => new Quiz(root));
})();
