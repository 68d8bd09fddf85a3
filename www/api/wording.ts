// Figures and counts as the command line and the site show them.

export function figure(value: number | null | undefined, digits = 3): string {
  return value === null || value === undefined ? '–' : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

export function counted(count: number, noun: string): string {
  // Loading the locale's data would be a sixth of a short command's time.
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
