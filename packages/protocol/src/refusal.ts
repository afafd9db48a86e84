/** A request that was understood and turned down. Its message names cause and remedy, for a person or a model. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** As HTTP would put it. */
    readonly status = 409,
  ) {
    super(message);
  }
}
