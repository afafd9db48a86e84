/** An iCalendar file. Each event is its properties, written `NAME:value` and joined by ` | `. */
export function icsOf(events: string[], header = ""): string {
  const body = events.map((event) => `BEGIN:VEVENT | ${event} | END:VEVENT`);
  const parts = ["BEGIN:VCALENDAR | VERSION:2.0", header, ...body, "END:VCALENDAR"].filter(Boolean);
  return `${parts.join(" | ").replaceAll(" | ", "\r\n")}\r\n`;
}

export const icsTime = (time: Date): string => time.toISOString().replace(/[-:]|\.\d+/g, "");
