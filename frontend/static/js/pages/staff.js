/** The staff page keeps its readings current. */

import { keepCurrent } from "../site/live.js";

keepCurrent({ isShared: false, ownMs: 4000 });
