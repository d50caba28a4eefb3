// The tests run in one process, one after another, so that they share one demo and one browser.
import "./passenger.js";
import "./once.js";
import "./kiosk.js";
import "./window.js";
import "./operator.js";
import "./docs.js";
import "./gate.js";
import "./conductor.js";
import "./counter.js";
import "./desk.js";
import "./staff.js";
import "./together.js";
import "./party.js";
import "./meanwhile.js";
import "./replan.js";
import "./feeds.js";
import "./office.js";
