// A view's address, which is the page's hash.

export type Route = Record<string, string | undefined>;

export function href(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])))}`;
}

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}
