/** Fetch the script that makes and reads backups, which has the zip library and is seldom needed. */

import { button } from "../dom";
import { messageOf } from "../errors";
import { floatBanner } from "../notices/banner";

export const loadBackups = () =>
  import("./backup").catch(() => {
    throw new Error("its script could not be loaded. Check your connection, and try again");
  });

/** For a place that has no line on which to say how it went. */
export const backUpButton = () =>
  button("Save a backup", () =>
    loadBackups()
      .then(({ backUp }) => backUp())
      .catch((error) => floatBanner(`The backup could not be made: ${messageOf(error)}.`)),
  );
