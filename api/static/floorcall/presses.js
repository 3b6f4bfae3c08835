// Makes a press of a form's button count exactly once. This is no module, so that it runs before any button is shown.

{
  const goesToTheApi = (form, button) => button?.dataset.api ?? form.dataset.api;

  // The answer can come between the two clicks of a double click. The second click would then be a
  // new request, or would hit whichever button had moved under the pointer.
  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (event.detail > 1 && button?.form && goesToTheApi(button.form, button)) event.preventDefault();
  });

  // A form that is submitted before forms.js has loaded is submitted again then.
  const early = new Map();
  const keep = ({ target: form, submitter }) => goesToTheApi(form, submitter) && early.set(form, submitter);
  addEventListener("submit", keep);
  addEventListener("forms-ready", () => {
    removeEventListener("submit", keep);
    early.forEach((submitter, form) => form.requestSubmit(submitter));
  });
}
