import { ApiError } from "@farhand/protocol/api/index";

/** What the form calls a field, with the title of the fold that hides it. */
function labelOf(form: HTMLFormElement, name: string): string | undefined {
  const field = form.elements.namedItem(name) as HTMLInputElement | null;
  // The first node leaves out the star of a required field.
  const label = field?.labels?.[0]?.firstChild?.textContent;
  const fold = field?.closest("details")?.querySelector("summary")?.textContent;
  return label ? [fold, label].filter(Boolean).join(" › ") : undefined;
}

/** For `catch`: the server names a bad value by its path in the request, and a person knows it by its label. */
export function relabel(form: HTMLFormElement): (error: Error) => never {
  return (error) => {
    const problems = error instanceof ApiError && error.problem.errors;
    if (!problems) throw error;
    const lines = problems.map(
      ({ path, message }) => `${labelOf(form, path.replace(/^settings\./, "")) ?? path}: ${message}`,
    );
    throw new Error(lines.join("\n"));
  };
}
