package dictionary

// The limits of one dictionary. docs/dictionary.md lists them.
const (
	MaxCalls    = 127       // of one train
	MaxDays     = 30        // from a run's start to its last arrival
	MaxPlaces   = 20_000    // of one consist
	MaxTrains   = 500_000   // counting each variant
	MaxStations = 200_000   // served or not
	MaxStops    = 5_000_000 // calls of all trains
	MaxVariants = 1000      // of one train
	MaxProblems = 200       // listed for one dictionary; the rest are counted

	MaxTransfers  = 1_000_000 // rules
	MaxOtherNames = 100       // of one station
	MaxNameLength = 100       // in characters

	maxCar        = 99
	maxClasses    = 32         // of one consist
	maxRates      = 256        // of one tariff
	maxFareTables = 64         // of one train
	maxAllPlaces  = 5_000_000  // of all consists
	maxFareCells  = 20_000_000 // pairs of calls, over all fare tables
	maxGroups     = 16         // of one call
	maxGroupBytes = 1000       // of a group's name, which may hold a feed's identifiers

	// These three keep the arithmetic of Price within an int64.
	maxKm    = 100_000
	maxPrice = 10_000_000_000 // in minor units
	maxPerKm = 10_000_000_000 // as a money.Rate
)
