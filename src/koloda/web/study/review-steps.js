/** In a review, the verdict on a mistake is a step of its own, just before that move is made. */

/** @import { Review } from "./types.js" */

/**
 * @typedef {object} Place
 * @property {number} at how many moves have been made
 * @property {number} last
 * @property {boolean} judging whether the verdict on the next move is wanted
 * @property {Review | undefined} review
 * @property {(to: number, judging?: boolean) => unknown} go
 */

export class ReviewSteps {
  /** @param {Place} place */
  constructor(place) {
    this.place = place;
  }

  get mistakes() {
    return (this.place.review?.notes ?? []).filter(({ loss }) => loss).map(({ number }) => number);
  }

  get at() {
    const { at, judging } = this.place;
    return at + this.mistakes.filter((number) => number <= at + Number(judging)).length;
  }

  get last() {
    return this.place.last + this.mistakes.length;
  }

  /** @param {number} step */
  go(step) {
    const verdicts = this.mistakes.map((number, earlier) => number + earlier);
    const passed = verdicts.filter((verdict) => verdict <= step).length;
    this.place.go(step - passed, verdicts.includes(step));
  }
}
