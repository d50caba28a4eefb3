// What every browser must do: buying, printing, selling for cash, and checking tickets offline. CI runs these in Firefox too.
import "./passenger.js";
import "./kiosk.js";
import "./window.js";
import "./conductor.js";
