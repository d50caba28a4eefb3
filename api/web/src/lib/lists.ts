/** Returns a list without an item if it had it, and otherwise with it at the end. */
export const toggled = <T>(list: T[], item: T) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);
