// The attention example's three tables. Redrawing them for an edit would wipe the next one.
kinds.qkv = (element, data, send) => {
  if (element.dataset.example !== data.example) {
    shownHtml.delete(element);
    setHtml(element, data);
    element.dataset.example = data.example;
  }
  const numbers = (table) => [...table.querySelectorAll("input")].map((input) => input.value);
  element.onchange = () => send([...element.querySelectorAll("table")].map(numbers).join(";"));
};
