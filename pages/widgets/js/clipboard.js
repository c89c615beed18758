/** Copies text that is also selected on the page, and says so on the button. @param {HTMLElement} button @param {string} text */
export async function copySelected(button, text) {
  // The clipboard API is missing on plain HTTP, and in frames that do not allow it.
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
}
