// What every box for a number needs.

/**
 * A browser drops the letters from a number, and so would make 26 of 2d6.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function refuseLetters(box) {
  box.addEventListener('beforeinput', (event) => {
    const { data, inputType } = /** @type {InputEvent} */ (event);
    if (/[^\d\s.,+-]/.test(data ?? '')) box.setCustomValidity('This takes a plain number. Delete it, and type it again.');
    else if (inputType.startsWith('delete') || !box.value) box.setCustomValidity('');
  });
}

/**
 * Has the forms in a dialog wait for such boxes that stand beside them, which a browser does not check.
 * @param {HTMLElement} dialog
 */
export function checkLooseBoxes(dialog) {
  /** @param {Event} event */
  const check = (event) => {
    const box = [...dialog.querySelectorAll('input')].find((each) => !each.form && each.validity.customError);
    if (!box) return;
    event.preventDefault();
    event.stopPropagation();
    for (const fold of dialog.querySelectorAll('details')) fold.open ||= fold.contains(box);
    box.reportValidity();
  };
  dialog.addEventListener('submit', check, true);
}
