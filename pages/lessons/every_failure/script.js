// A grid of links is one tab stop, and the arrow keys move inside it.
function roveGrid(cells, columns) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  cells.forEach((cell, index) => {
    cell.tabIndex = index ? -1 : 0;
    cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
    cell.onkeydown = (event) => {
      if (!(event.key in steps) || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[index + steps[event.key]]?.focus();
    };
  });
}

kinds.faultGrid = (element, data) => {
  if (setHtml(element, data)) roveGrid([...element.querySelectorAll("td a")], data.columns);
};

// Plotly draws its links late and redraws them often. Each gets a name, and its whole cell.
kinds.chartCells = (element, data) => {
  setHtml(element, data);
  const cells = () => [...document.querySelectorAll(".st-key-second-chart .textpoint a")];

  function label() {
    const drawn = cells();
    if (drawn.every((cell, index) => cell.ariaLabel === data.names[index])) return;
    drawn.forEach((cell, index) => cell.setAttribute("aria-label", data.names[index]));
    roveGrid(drawn, data.columns);
  }

  function open(event) {
    if (!event.target.closest?.(".st-key-second-chart")) return;
    const area = document.querySelector(".st-key-second-chart .nsewdrag")?.getBoundingClientRect();
    const column = Math.floor(((event.clientX - area?.left) / area?.width) * data.columns);
    const rows = data.names.length / data.columns;
    const row = Math.floor(((event.clientY - area?.top) / area?.height) * rows);
    const pointedAt = column >= 0 && column < data.columns && cells()[row * data.columns + column];
    const cell = event.target.closest("a") ?? pointedAt;
    if (!cell) return;
    event.preventDefault();
    go(cell.href.baseVal);
  }

  const redraws = new MutationObserver(label);
  redraws.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("click", open);
  label();
  return () => {
    redraws.disconnect();
    document.removeEventListener("click", open);
  };
};
