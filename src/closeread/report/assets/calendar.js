// Times as seconds on one clock. Never through local time, which would shift them.

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const [MONTH, YEAR] = [30.44 * DAY, 365.25 * DAY]; // roughly
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const ISO_TIME = /^([+-]?\d+)-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d))?(Z|[+-]\d\d:\d\d)?)?/;

function dayStart(year, month, day) {
  return new Date(0).setUTCFullYear(year, month, day) / 1000; // Date.UTC takes 44 for 1944
}

function zoneSeconds(zone) {
  return zone === "Z" ? 0 : Number(`${zone[0]}1`) * (zone.slice(1, 3) * HOUR + zone.slice(4) * MINUTE);
}

/** `iso` on the clock of `usualZone`, which a time without a zone is taken to be on. */
function secondsOf(iso, usualZone) {
  const [, year, month, day, hour = 0, minute = 0, second = 0, zone] = ISO_TIME.exec(iso);
  const shift = zone && usualZone ? zoneSeconds(usualZone) - zoneSeconds(zone) : 0;
  return dayStart(Number(year), month - 1, Number(day)) + hour * HOUR + minute * MINUTE + Number(second) + shift;
}

function usualZone(entries) {
  const counts = new Map();
  for (const { begins } of entries) {
    const zone = ISO_TIME.exec(begins?.earliest ?? "")?.[7];
    if (zone) counts.set(zone, (counts.get(zone) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Where an entry may begin and end, each as [earliest, latest], or null off the calendar. */
function extentOf({ begins, ends, lasts }, zone) {
  if (!begins?.earliest && !begins?.latest && !(lasts && ends?.latest)) return null;
  const range = (bounds) => [
    bounds?.earliest ? secondsOf(bounds.earliest, zone) : -Infinity,
    bounds?.latest ? secondsOf(bounds.latest, zone) + 1 : Infinity,
  ];
  return { begins: range(begins), ends: range(lasts ? ends : begins), lasts };
}

function partsOf(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getUTCFullYear();
  return {
    year: year > 0 ? String(year) : `${1 - year} BC`,
    month: MONTHS[date.getUTCMonth()],
    day: String(date.getUTCDate()),
    clock: date.toISOString().split("T")[1].slice(0, 8),
    iso: date.toISOString().split("T")[0],
  };
}

function dayName(seconds) {
  const { day, month, year } = partsOf(seconds);
  return `${day} ${month} ${year}`;
}
