// Saves the files that the server sends, and keeps the address bar current without filling the Back button.
export function render({ model }) {
  const address = () => model.query && history.replaceState(null, "", `?${model.query}`);
  model.on("query", address);
  address();
  model.on("msg:custom", ({ name, data }) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}
