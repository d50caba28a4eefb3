/** What an uploaded text can be written in, to choose from. */
export const encodings: [name: string, label: string][] = [
  ["", "Unicode"],
  ["gb18030", "GBK / GB 18030"],
  ["big5", "Big5"],
  ["windows-1252", "Windows-1252"],
];
