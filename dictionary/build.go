package dictionary

import (
	"cmp"
	"slices"
	"time"

	"railpool/internal/rail/money"
)

// builder turns a draft into a dictionary, recording every problem on the way.
type builder struct {
	*Draft
	dictionary *Dictionary
	stations   map[string]*Station // all these by folded name
	consists   map[string]*Consist // nil for one with a faulty car
	tariffs    map[string]*Tariff
	levels     map[string][]string // for each class of any consist or tariff, its levels
	built      map[*TrainDraft]*Train
	fareCells  int
}

// Build validates the draft. Zone is the railway's default zone. The error, if
// any, is a *Problems. A dictionary may be valid and not yet Sellable.
func (d *Draft) Build(zone *time.Location) (*Dictionary, Report, error) {
	stops := 0
	for _, t := range d.Trains {
		if stops += len(t.Stops); stops > MaxStops {
			d.Abandon(t.At, "the trains have more than %d stops in all", MaxStops)
			break
		}
	}
	if d.Unreadable {
		return nil, Report{Format: d.Format}, d.Problems.Err()
	}
	b := &builder{
		Draft: d,
		dictionary: &Dictionary{
			Agency: d.Agency, Language: d.Language, Currency: d.Money(), FareStep: cmp.Or(d.FareStep, DefaultFareStep(d.Money())),
			Zone: cmp.Or(d.Zone, zone), OwnZone: d.Zone != nil,
		},
		stations: map[string]*Station{}, consists: map[string]*Consist{}, tariffs: map[string]*Tariff{},
		levels: map[string][]string{}, built: make(map[*TrainDraft]*Train, len(d.Trains)),
	}
	b.buildStations()
	b.buildConsists()
	b.buildTariffs()
	for _, t := range d.Trains {
		b.buildTrain(t)
	}
	b.buildFares()
	b.buildNames()
	b.buildTransfers()
	b.keepModes()
	b.dropIdleTransfers()
	if err := d.Problems.Err(); err != nil {
		return nil, Report{Format: d.Format}, err
	}
	b.dictionary.index()
	return b.dictionary, b.report(), nil
}

// DefaultFareStep returns the fare step of a timetable that names none.
func DefaultFareStep(currency string) money.Amount {
	if currency == "CNY" {
		return 50
	}
	return 1
}

// check records err, and reports whether there was none.
func (b *builder) check(at Position, err error) bool {
	if err != nil {
		b.Problems.Add(at, "%v", err)
	}
	return err == nil
}

// checkNames checks pairs of a column and its text, where the text is not blank.
func (b *builder) checkNames(at Position, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			b.check(at, checkName(pair[0], pair[1]))
		}
	}
}

func (b *builder) buildStations() {
	for _, row := range b.Stations {
		if b.stations[fold(row.Name)] != nil {
			b.Problems.Add(row.At, "station %s is listed twice", row.Name)
			continue
		}
		b.checkNames(row.At, "code", row.Code, "city", row.City, "pinyin", row.Pinyin)
		b.addStation(row.At, row.Station)
	}
	codes := map[string]string{}
	for _, row := range b.Stations {
		code := fold(row.Code)
		if other := codes[code]; code != "" && other != "" && other != row.Name {
			b.Problems.Add(row.At, "code %s is already that of %s", row.Code, other)
		}
		codes[code] = row.Name
	}
}

func (b *builder) addStation(at Position, s Station) *Station {
	if len(b.stations) == MaxStations {
		b.Problems.Add(Position{File: at.File}, "there are more than %d stations", MaxStations)
		return &s
	}
	if b.check(at, checkName("station", s.Name)) && checkName("pinyin", cmp.Or(s.Pinyin, "none")) == nil {
		s.Pinyin, s.Initials = romanise(s.Name, s.Pinyin)
	}
	b.stations[fold(s.Name)] = &s
	b.dictionary.Stations = append(b.dictionary.Stations, &s)
	return &s
}

// station returns the station that a stop names, which need not have been listed.
func (b *builder) station(stop *StopDraft) *Station {
	if s := lookUp(b.stations, stop.Station); s != nil {
		return s
	}
	return b.addStation(stop.At, Station{Name: stop.Station, SaleTime: NoSaleTime})
}

func (b *builder) buildConsists() {
	cars := slices.Clone(b.Cars)
	slices.SortStableFunc(cars, func(x, y CarDraft) int { return cmp.Compare(x.Car.Car, y.Car.Car) })
	faulty, places := map[string]bool{}, 0
	for _, row := range cars {
		key := fold(row.Consist)
		if b.consists[key] == nil {
			b.consists[key] = emptyConsist(row.Consist)
			b.check(row.At, checkName("consist", row.Consist))
		}
		switch {
		case places > maxAllPlaces:
			b.Problems.Add(Position{File: row.At.File}, "the consists have more than %d places in all", maxAllPlaces)
			faulty[key] = true
		case !row.Faulty && b.check(row.At, b.consists[key].add(row.Car)):
			places += row.Places
		default:
			faulty[key] = true
			b.levels[ClassName(row.Class)] = append(b.levels[ClassName(row.Class)], anyLevel)
		}
	}
	for key, consist := range b.consists {
		consist.seal()
		for _, class := range consist.Classes {
			b.addLevels(class.Name, class.Levels...)
		}
		b.dictionary.Consists = append(b.dictionary.Consists, consist)
		if faulty[key] {
			b.consists[key] = nil
		}
	}
}

func (b *builder) buildTrain(draft *TrainDraft) {
	variants := b.Named(draft.Name)
	t := &Train{
		Name: Numbers(variants[0].Name)[0], Variant: draft.Variant, Aliases: Numbers(draft.Name)[1:],
		Calendar: draft.Calendar, Zone: cmp.Or(draft.Zone, b.dictionary.Zone), Mode: draft.Mode,
	}
	b.check(draft.At, checkName("train", draft.Name))
	if draft.Name != "" && (t.Name == "" || slices.Contains(t.Aliases, "")) {
		b.Problems.Add(draft.At, "train %q lacks a number beside its /", draft.Name)
	}
	b.checkNames(draft.At, "variant", draft.Variant, "route", draft.Route)
	if c := &t.Calendar; c.Last != 0 && c.Last < c.First {
		b.Problems.Add(draft.At, "the last date %s is before the first, %s", c.Last, c.First)
	}
	for _, other := range variants[:slices.Index(variants, draft)] {
		if date, both := t.Calendar.Overlap(&b.built[other].Calendar); both {
			b.Problems.Add(draft.At, "%s and %s both run on %s", t.Label(), b.built[other].Label(), describeDate(date))
			break
		}
	}
	t.Calls = b.buildCalls(t, draft)
	b.buildDetails(t, draft)

	var known bool
	if t.Consist, known = b.consists[fold(draft.Consist)]; !known && draft.Consist != "" {
		b.Problems.Add(draft.At, "consist %q is not in consists.csv", draft.Consist)
	} else if draft.Consist == "" && b.Format == Folder {
		b.Problems.Add(draft.At, "train %s has no consist", t.Label())
	}
	if t.Tariff = b.tariffs[fold(draft.Tariff)]; t.Tariff == nil && draft.Tariff != "" {
		b.Problems.Add(draft.At, "tariff %q is not in tariffs.csv", draft.Tariff)
	}
	if t.Consist != nil {
		if err := checkFit(t.Calls, t.Consist); err != nil {
			b.Problems.Add(draft.At, "train %s: %v", t.Label(), err)
		}
	}
	b.built[draft] = t
	b.dictionary.Trains = append(b.dictionary.Trains, t)
}

// describeDate names a date that two calendars share. Two with no first date
// meet in 1970, of which only the weekday means anything.
func describeDate(date Date) string {
	if date < 7 {
		return date.Weekday().String() + "s"
	}
	return date.String()
}
