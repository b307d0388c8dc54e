// Figures, and tables of them in Markdown.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function cell(value, unit = "ms") {
  if (value === undefined) return "";
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 1 : 0 })} ${unit}`;
}

export function table(title, headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows].map(
    (row) => `| ${row.join(" | ")} |`,
  );
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}
