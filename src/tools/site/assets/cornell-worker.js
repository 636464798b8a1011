// The worker of the Cornell box's lab.

import init, { CornellLab } from "./cornell/raysteps.js";
import { serve } from "./render-loop.js";

serve(init(), {
  open: ({ query }) => CornellLab.open(query),
  onPicture: (lab) => JSON.parse(lab.readings()),
});
