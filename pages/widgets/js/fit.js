// The projector view: the largest type at which the page needs no scrolling.

const LARGEST_ROWS = 30; // lines of text per screen height, at the largest type
const SMALLEST_ROWS = 52;
const PHONE_WIDTH = 760;
let fitRequest;
const resizes = new ResizeObserver(() => fitSoon());
let watchedPage;

function fitSoon() {
  cancelAnimationFrame(fitRequest);
  fitRequest = requestAnimationFrame(fit);
}

function fit() {
  const page = document.querySelector('[data-testid="stMainBlockContainer"]');
  if (!page || !("present" in root.dataset) || innerWidth < PHONE_WIDTH) {
    root.style.fontSize = "";
    return;
  }
  if (page !== watchedPage) resizes.observe((watchedPage = page));
  const height = Math.min(innerHeight, (innerWidth * 9) / 16);
  const fitsAt = (rows) => {
    root.style.fontSize = `${height / rows}px`;
    return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
  };
  let rows = LARGEST_ROWS;
  while (!fitsAt(rows) && rows < SMALLEST_ROWS) rows += 1;
  talk.stepper?.scrollToNewest();
}

addEventListener("resize", fitSoon);
