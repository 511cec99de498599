// What the page remembers between visits: JSON records in the browser's local storage.
// Storage may be blocked, full or damaged, so nothing here throws, and readers check what they get.

export function storedRecord(key, format) {
  let works = true;

  function read() {
    try {
      return Object(JSON.parse(localStorage.getItem(key)));
    } catch {
      return {};
    }
  }

  return {
    /** Returns one part of the record as it was stored, or undefined. */
    recall(part) {
      const record = read();
      return record.format === format ? record[part] : undefined;
    },

    /** Changes only this part, because another tab may have changed the others. */
    remember(part, value) {
      const record = read();
      works = false;
      if (typeof record.format === "number" && record.format > format) return; // a later page's
      const others = record.format === format ? record : { format };
      try {
        localStorage.setItem(key, JSON.stringify({ ...others, [part]: value }));
        works = true;
      } catch {
        // Play goes on without it.
      }
    },

    /** Whether the last change was stored. */
    remembers: () => works,
  };
}

export const { recall, remember, remembers } = storedRecord("mother-dog", 1);
