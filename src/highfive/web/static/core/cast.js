// Sorting out the figures of a view.

/**
 * Everyone in a view, friends first.
 * @param {Api.View} view
 */
export function everyone({ heroes, allies = [], foes, bystanders = [] }) {
  return [...heroes, ...allies, ...foes, ...bystanders];
}

/**
 * Those who are in play: a hero who is away counts if they are in the fight all the same.
 * @param {Api.View} view
 * @param {Api.Figure[]} figures
 */
export function present({ fight }, figures) {
  return figures.filter(
    ({ id, hidden, away }) => !hidden && (!away || fight?.fighters.includes(id)),
  );
}

/**
 * Like foes together under the name that they share, and everyone else alone. Those alone come
 * first, so that a crowd cannot push its boss out of sight.
 * @param {Api.Figure[]} figures
 */
export function groupAlike(figures) {
  /** @type {Map<string, Api.Figure[]>} */
  const groups = new Map();
  for (const figure of figures) {
    const key = figure.stem ? `stem ${figure.stem}` : figure.id;
    groups.set(key, [...(groups.get(key) ?? []), figure]);
  }
  const all = [...groups.values()];
  return {
    alone: all.filter((group) => group.length === 1).flat(),
    crowds: all.filter((group) => group.length > 1),
  };
}

/**
 * What tells one of a crowd from the rest: the 3 of "Goon 3".
 * @param {Api.Figure} figure
 */
export function numberOf({ name, stem = "" }) {
  return name.match(/\d+$/)?.[0] ?? name.replace(stem, "").trim();
}

/** @param {Api.Figure[]} figures */
export function idsOf(figures) {
  return figures.map((figure) => figure.id);
}

/**
 * Health in numbers where this seat may know it, and otherwise in a word, if they have any.
 * @param {Api.Figure} figure
 */
export function stateOf({ health, full_health, condition, numberless }) {
  if (numberless) return "";
  return health ? `${health}/${full_health}` : condition;
}

/**
 * A view after an entry's damage, if it has any.
 * @param {Api.View} view
 * @param {Api.Entry} entry
 * @returns {Api.View}
 */
export function wounded(view, { fact }) {
  if (fact?.type !== "damage_dealt" || !fact.damage) return view;
  const { against, damage, out } = fact;
  /** @type {(figure: Api.Figure) => Api.Figure} */
  const after = (figure) => {
    if (figure.id !== against.id) return figure;
    const health = figure.health && Math.max(figure.health - damage, 0);
    return { ...figure, health, condition: out ? "out" : "hurt" };
  };
  const { heroes, allies = [], foes } = view;
  return { ...view, heroes: heroes.map(after), allies: allies.map(after), foes: foes.map(after) };
}
