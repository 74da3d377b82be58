// What script adds to the pages. Every job works without it. It writes only text into a page, never markup.

const zoneFormat = new Intl.DateTimeFormat(undefined, { timeZoneName: "short" });

function inReadersZone(moment) {
  const clock = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString();
  const zone = zoneFormat.formatToParts(moment).find((part) => part.type === "timeZoneName").value;
  return `${clock.slice(0, -8).replace("T", " ")} ${zone}`;
}

// The server writes UTC. A time such as "in 5 minutes" has its moment in the title.
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const local = inReadersZone(new Date(time.dateTime));
    if (time.classList.contains("moment")) {
      time.textContent = local;
    } else {
      time.title = local;
    }
  }
}

showLocalTimes(document);
