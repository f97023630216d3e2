/** Home as someone sees it after these clicks. */
export async function homeAfter({ fixture, as }, role, ...labels) {
  const home = await as(role).openHome();
  for (const label of labels) {
    await home.click(label);
    await fixture.test.settle();
  }
  return home;
}

/** The rows of the tables of figures, each as its six numbers after a label. */
export const tableRows = ({ text }) =>
  [...text.matchAll(/^(\d+ \w+|\w+ \w+) +((?:\d+ +){5}\d+)$/gm)].map(([, label, counts]) => [
    /^\d/.test(label) ? "week" : label,
    ...counts.split(/ +/).map(Number),
  ]);
