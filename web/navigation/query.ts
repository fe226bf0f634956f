/** Change the query in the address bar, with no change of page. */

import { all } from "../dom";

/** The theme has fixed each link to a heading of this page to the address that it was loaded at. */
export function relinkHeadings(): void {
  for (const link of all<HTMLAnchorElement>(document, ".headerlink, .md-skip"))
    link.search = location.search;
}

export function replaceQuery(query: string): void {
  const address = Object.assign(new URL(location.href), { search: query });
  history.replaceState(history.state, "", address);
  relinkHeadings();
}
