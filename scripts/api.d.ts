// Lets every script name the API's types, as `Api.View`. `make check` writes build/schema.d.ts.

import type { Option, paths } from "../build/schema";

export * from "../build/schema";

type Sent = paths["/api/actions"]["post"]["requestBody"]["content"]["application/json"];
type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;

/** Any action, before it is given its id. */
export type Action = WithoutId<Sent>;

/** One of a view's options. The fields that options are told apart by can be read off any. */
export type Offered = Omit<Option, "action"> & {
  action: Action & {
    who?: string | null;
    against?: string;
    hero?: string | null;
    grant?: boolean;
    keep_old?: boolean;
    seat?: string | null;
  };
};

export as namespace Api;
