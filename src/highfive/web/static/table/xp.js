// Spending XP.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { field, form, input, submit } from "../ui/forms.js";
import { list } from "../ui/widgets.js";

const HIT_POINTS = "Hit Points";

/**
 * @param {App} app
 * @param {string} who
 */
export function spendXp(app, who) {
  const { table, page } = app;
  page.open("Spend XP", () => {
    const figure = table.find(who);
    if (!figure?.sheet) return null;
    const { character, prices, hit_points_price } = figure.sheet;
    const xp = figure.xp ?? 0;

    /**
     * @param {string} trait
     * @param {number | null | undefined} price Null if it cannot be raised.
     * @param {Child} change
     */
    function raiseButton(trait, price, change) {
      if (typeof price !== "number") return [];
      const onclick = () => app.act({ type: "raise_trait", who, trait, price });
      return h(
        "button.trait",
        { key: trait, disabled: price > xp, onclick },
        h("bdi.grow", trait),
        h("span.odds", h("span.score", change), h("span.chance", `${price} XP`)),
      );
    }

    const raises = (character.traits ?? []).flatMap(({ name, target }, index) =>
      raiseButton(
        name,
        prices[index],
        `${table.aim(target).label} → ${table.aim(target, 1).label}`,
      ),
    );
    const price = table.book.new_trait_price;
    return [
      h(
        "p",
        `${figure.name} has `,
        h("b", `${xp} XP`),
        xp < price && !table.runsTheTable && ". The GM awards more.",
      ),
      list(raises.concat(raiseButton(HIT_POINTS, hit_points_price, null))),
      form(
        (answers) =>
          app.act(
            { type: "raise_trait", who, trait: answers.text("trait"), new: true, price },
            () => answers.form.reset(),
          ),
        field(
          `A new trait at ${table.aim(0, 1).label}`,
          input("trait", { required: true, maxlength: 200 }),
        ),
        submit(`Learn it for ${price} XP`, { disabled: price > xp }),
      ),
    ];
  });
}
