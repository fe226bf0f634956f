/** What an assignment's ids stand for in this copy of the course. */

import { counted } from "../dom";
import type { Assignment } from "../progress/records";
import { SITE } from "../site";
import { queryOf } from "./link";

/** addnorm/lessons/assignments.py puts these into the page, in the course's order. */
export interface Lesson {
  slug: string;
  title: string;
  minutes: number;
  exercises: string[];
  questions: string[];
  /** The questions whose answer is typed, and so is saved as the learner's own text. */
  typed: string[];
}

/** A lesson, with only what is set of it. */
export interface SetLesson extends Lesson {
  whole: boolean;
}

export interface Work {
  lessons: SetLesson[];
  exercises: string[];
  questions: string[];
  /** Of the whole lessons. An exercise has no estimate of its own. */
  minutes: number;
}

export function workOf(assignment: Assignment, course: Lesson[]): Work {
  const lessons = course.flatMap((lesson): SetLesson[] => {
    if (assignment.lessons.includes(lesson.slug)) return [{ ...lesson, whole: true }];
    const exercises = lesson.exercises.filter((id) => assignment.exercises.includes(id));
    if (!exercises.length) return [];
    return [{ ...lesson, exercises, questions: [], minutes: 0, whole: false }];
  });
  return {
    lessons,
    exercises: lessons.flatMap(({ exercises }) => exercises),
    questions: lessons.flatMap(({ questions }) => questions),
    minutes: lessons.reduce((sum, { minutes }) => sum + minutes, 0),
  };
}

/** A sentence for the lessons that this course lacks, and one for the exercises, if there are any. */
export function unknownIn(assignment: Assignment, course: Lesson[]): string[] {
  const lacks = (noun: string, ids: string[], known: string[]) => {
    const quoted = ids.filter((id) => !known.includes(id)).map((id) => `"${id}"`);
    return quoted.length ? [`This copy of the course has no ${noun} ${quoted.join(" or ")}.`] : [];
  };
  const slugs = course.map(({ slug }) => slug);
  const exercises = course.flatMap((lesson) => lesson.exercises);
  return [
    ...lacks("lesson", assignment.lessons, slugs),
    ...lacks("exercise", assignment.exercises, exercises),
  ];
}

/** Such as "About 1 h 5 min, plus 1 single exercise." */
export function timeFor({ lessons, minutes }: Work): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  const time = [hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(" ");
  const singles = lessons.flatMap(({ whole, exercises }) => (whole ? [] : exercises)).length;
  if (!time) return "";
  return `About ${time}${singles ? `, plus ${counted(singles, "single exercise")}` : ""}.`;
}

export const titleOf = ({ title }: Assignment) => title || "Untitled assignment";

export const addressOf = (page: "assignment" | "set-work", assignment: Assignment) =>
  new URL(`${page}/?${queryOf(assignment)}`, SITE).href;

export const lessonAddress = ({ slug }: Lesson, anchor = "") =>
  new URL(`lessons/${slug}/${anchor && `#${anchor}`}`, SITE).href;
