// A student's record as elements, the same on the page, on paper and in the file. No HTML is parsed
// here, so saved text stays text. docs/teaching.md describes the format.

export const VERSION = 1;
export const NOTE =
  "This record is self-reported. It comes from the student’s own browser. " +
  "Nobody checked it, and it can be edited.";

/**
 * @typedef {{id: string, question: string, label: string, won: boolean}} Answer
 * @typedef {{round: number, choices: string[], grade: string, points: number}} Round
 * @typedef {{status: "waiting" | "damaged"}} Unscored
 * @typedef {{status: "scored", task: string, seed: number, points: number, most: number, rounds: Round[]}} Game
 * @typedef {{status: "scored", right: number, unanswered: number, answers: Answer[]}} Quiz
 * @typedef {{exercise: string, source: string | null, passed: boolean}} Code
 *
 * @typedef {object} OwnRecord
 * @property {number} version
 * @property {string} note
 * @property {string} name
 * @property {string} date
 * @property {boolean} damaged Whether some saved work could not be read.
 * @property {Answer[]} bets
 * @property {Game | Unscored} game
 * @property {Quiz | Unscored} quiz
 * @property {Code[]} code
 *
 * @typedef {Record<string, [string, string]>} Grades A colour and an icon, by a grade's name.
 * @typedef {{figure: string, summary: string, details?: Node[]}} Part
 */

const UNSCORED = {
  waiting: "Not scored yet. That needs a connection to the server.",
  damaged: "The saved copy is damaged, so it cannot be scored. Start it again to replace it.",
};
const DAMAGED = "Some saved work was damaged. This record holds only what could be read.";
const NO_FIGURE = "–";

/** @param {string} name @param {string} className @param {Array<Node | string>} children */
function tag(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} words @param {string} href */
function link(words, href) {
  return Object.assign(tag("a", "", words), { href });
}

/** @param {string} tone @param {string} verdict @param {Array<Node | string>} words */
function row(tone, verdict, ...words) {
  return tag("div", "record-row", tag("span", `chip ${tone}`, verdict), tag("p", "", ...words));
}

/** @param {Answer[]} placed @param {Map<string, string>} [links] @returns {Part} */
function bets(placed, links) {
  if (!placed.length) return { figure: NO_FIGURE, summary: "You have placed no bets yet." };
  const wins = placed.filter(({ won }) => won).length;
  return {
    figure: `${wins} of ${placed.length}`,
    summary: `You won ${wins} of the ${placed.length} that you placed. Your first answer counts.`,
    details: placed.map(({ id, question, label, won }) => {
      const href = links?.get(id);
      const words = [`${question} `, tag("b", "", `You bet “${label}”.`)];
      if (href) words.push(" ", link("See it again", href));
      return row(won ? "app" : "bad", won ? "✓ won" : "✕ lost", ...words);
    }),
  };
}

/** @param {OwnRecord["game"]} played @param {Grades} grades @returns {Part} */
function game(played, grades) {
  if (played.status !== "scored") return { figure: "?", summary: UNSCORED[played.status] };
  const { task, seed, points, most, rounds } = played;
  if (!rounds.length) return { figure: NO_FIGURE, summary: "You have finished no round yet." };
  return {
    figure: `${points} of ${most}`,
    summary: `Your latest game has ${points} of ${most} points. Rounds finished: ${rounds.length}. Task: ${task}. Game number ${seed}.`,
    details: rounds.map(({ round, choices, grade, points }) => {
      const [tone, icon] = grades[grade];
      const heading = tag("b", "", `Round ${round}: +${points}.`);
      return row(tone, `${icon} ${grade}`, heading, ` ${choices.join(" → ")}`);
    }),
  };
}

/** @param {OwnRecord["quiz"]} taken @returns {Part} */
function quiz(taken) {
  if (taken.status !== "scored") return { figure: "?", summary: UNSCORED[taken.status] };
  const { right, unanswered, answers } = taken;
  if (!answers.length) return { figure: NO_FIGURE, summary: "You have answered no question yet." };
  const rest = unanswered ? ` Not answered yet: ${unanswered}.` : "";
  return {
    figure: `${right} of ${answers.length + unanswered}`,
    summary: `Your latest quiz has ${right} right and ${answers.length - right} wrong.${rest}`,
    details: answers.map(({ question, label, won }) => {
      const chosen = tag("b", "", `You chose “${label}”.`);
      return row(won ? "app" : "bad", won ? "✓ right" : "✕ wrong", `${question} `, chosen);
    }),
  };
}

/** @param {Code[]} exercises @returns {Part} */
function code(exercises) {
  if (exercises.every(({ source }) => source === null)) {
    return { figure: NO_FIGURE, summary: "You have written no code yet. It is optional." };
  }
  return {
    figure: `${exercises.filter(({ passed }) => passed).length} of ${exercises.length}`,
    summary: "This is your latest code. “Passed” means that it, or an earlier version, passed.",
    details: exercises.map(({ exercise, source, passed }) => {
      const title = tag("b", "", `The ${exercise} exercise`);
      if (source === null) return row("plain", "– not started", title);
      const verdict = row(passed ? "app" : "bad", passed ? "✓ passed" : "✕ not passed", title);
      return tag("div", "record-code", verdict, tag("pre", "", source));
    }),
  };
}

/** @param {OwnRecord} record */
export function isEmpty({ bets, game, quiz, code }) {
  const noGame = game.status === "scored" && !game.rounds.length;
  const noQuiz = quiz.status === "scored" && !quiz.answers.length;
  return noGame && noQuiz && !bets.length && code.every(({ source }) => source === null);
}

/**
 * @param {OwnRecord} record
 * @param {Grades} grades
 * @param {Map<string, string>} [links] Where each bet is settled. Given only inside the app.
 */
export function sections(record, grades, links) {
  // An abandoned game must not look like a perfect one.
  const played = record.game.status === "scored" ? record.game.rounds.length : 0;
  /** @type {Array<[string, string, Part, string]>} */
  const parts = [
    ["Quiz", "right answers", quiz(record.quiz), ""],
    [
      "Game",
      `points in ${played} ${played === 1 ? "round" : "rounds"}`,
      game(record.game, grades),
      "./your-call",
    ],
    ["Bets", "won", bets(record.bets, links), "./failure-lab"],
    ["Code", "exercises passed", code(record.code), "./write-it"],
  ];
  const figures = parts.map(([title, unit, { figure, details }]) => {
    const under = details ? unit : figure === NO_FIGURE ? "nothing yet" : "not scored";
    const lines = [tag("span", "eyebrow", title), tag("strong", "", figure), under];
    return tag("p", details ? "model" : "plain", ...lines);
  });
  const bodies = parts.map(([title, , { summary, details }, href]) => {
    const onward = links && href && !details ? [" ", link("Try it now", href)] : [];
    const opening = tag("p", "muted", summary, ...onward);
    const className = `record-of-${title.toLowerCase()}`;
    return tag("section", className, tag("h2", "", title), opening, ...(details ?? []));
  });
  const warning = record.damaged ? [tag("p", "notice bad", DAMAGED)] : [];
  return tag("div", "record", ...warning, tag("div", "record-figures", ...figures), ...bodies);
}

/** The whole document, for paper or a file. @param {OwnRecord} record @param {Grades} grades */
export function sheet(record, grades) {
  const header = tag(
    "header",
    "",
    tag("p", "eyebrow model", `Did It Happen? · Student’s record · ${record.date}`),
    tag("h1", "", record.name || "Name: ______________________"),
    tag("p", "notice unsure", record.note),
  );
  return tag("article", "handout", header, sections(record, grades));
}
