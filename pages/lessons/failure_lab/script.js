// Sends every control's value, as a query string, when any one changes.

kinds.form = (element, data, send) => {
  setHtml(element, data);
  element.onchange = () => {
    const valueOf = (control) => (control.type === "checkbox" ? Number(control.checked) : control.value);
    const controls = [...element.querySelectorAll("[name]")];
    send(String(new URLSearchParams(controls.map((control) => [control.name, valueOf(control)]))));
  };
};
