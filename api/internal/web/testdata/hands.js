// What the browser tests do inside a page. They find things as a person does: by their words, and only if in reach.
window.hands ??= (() => {
  const boxes = 'input:not([type=radio], [type=checkbox]), textarea';
  const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
  const inReach = (selector) =>
    [...([...document.querySelectorAll('dialog[open]')].at(-1) ?? document).querySelectorAll(selector)].filter((element) =>
      element.checkVisibility(),
    );
  const nameOf = (element) => tidy(element.ariaLabel || element.labels?.[0]?.textContent || element.textContent);
  const best = (elements, words) =>
    elements.find((element) => nameOf(element) === words) ??
    elements.find((element) => nameOf(element).startsWith(words)) ??
    elements.findLast((element) => nameOf(element).includes(words));

  let aimedAt = null;
  let wasHit = false;
  // A live update can move things between the aim and the click. Such a click is stopped, and made again.
  // So is one that the page takes for half of a double tap: it stops those at the window, before they come here.
  for (const type of ['mousedown', 'click']) {
    document.addEventListener(
      type,
      (event) => {
        if (!aimedAt || !event.isTrusted) return;
        if (aimedAt.contains(event.target)) {
          if (type === 'click') [aimedAt, wasHit] = [null, true];
        } else {
          event.preventDefault();
          event.stopImmediatePropagation();
        }
      },
      true,
    );
  }

  return {
    /** Returns the middle of a control, or of anything under a selector. "Legend/Words" looks within one group. */
    aim(words, selector = 'button, a, summary, .chip') {
      const [legend, rest] = words.split('/');
      const within = rest && inReach('fieldset').findLast((group) => tidy(group.firstChild.textContent) === legend);
      const target = best(
        inReach(selector).filter((element) => !rest || within?.contains(element)),
        rest ?? words,
      );
      if (!target || target.matches(':disabled, [aria-disabled]')) return null;
      target.scrollIntoView({ block: 'center' });
      const box = target.getBoundingClientRect();
      const point = [box.left + box.width / 2, box.top + box.height / 2];
      [aimedAt, wasHit] = [target, false];
      return target.contains(document.elementFromPoint(...point)) ? point : null;
    },
    missed: () => aimedAt !== null && !wasHit,
    focus(label) {
      const box = best(inReach(boxes), label);
      box?.focus();
      box?.select();
      return Boolean(box);
    },
    choose(label, words) {
      const select = best(inReach('select'), label);
      const option = select && best([...select.options], words);
      if (!option) return false;
      select.value = option.value;
      return select.dispatchEvent(new Event('change', { bubbles: true }));
    },
    holds: (label, text) => best(inReach(boxes), label)?.value === text,
    text: (selector) =>
      tidy(
        [...document.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility())
          .map((element) => element.innerText)
          .join(' '),
      ),
    faults() {
      const wide = [document.documentElement, ...inReach('#scroller, .pane, .body')].filter(
        (element) => element.scrollWidth > element.clientWidth + 1,
      );
      const nameless = inReach('button, a, input, select, textarea, [role=img]').filter((element) => !nameOf(element));
      return [
        ...wide.map((element) => `${element.tagName}#${element.id} scrolls sideways`),
        ...nameless.map((element) => `${element.tagName}.${element.className} has no name`),
      ];
    },
  };
})();
