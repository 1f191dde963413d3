// Random numbers from a seed, so that a reload changes no move and no judgement.

function scrambled(number) {
  number = Math.imul(number ^ (number >>> 16), 0x7feb352d);
  number = Math.imul(number ^ (number >>> 15), 0x846ca68b);
  return (number ^ (number >>> 16)) >>> 0;
}

/** Like Math.random, but always the same for these whole numbers. */
export function diceFor(numbers) {
  let state = numbers.reduce((mixed, number) => scrambled(mixed + number + 1), 0);
  return () => scrambled((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function below(limit, dice = Math.random) {
  return Math.floor(dice() * limit);
}

export function shuffled(items, dice = Math.random) {
  const order = [];
  for (const item of items) order.splice(below(order.length + 1, dice), 0, item);
  return order;
}
