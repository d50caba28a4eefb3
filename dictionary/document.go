package dictionary

import (
	"time"

	"github.com/bits-and-blooms/bitset"

	"railpool/internal/rail/money"
)

// The documents of a version. Times are text, as in a timetable, so that they
// read well in a MongoDB shell; what is usual for a field is left out.

type trainDocument struct {
	Name     string         `bson:"train"`
	Variant  string         `bson:"variant,omitempty"`
	Aliases  []string       `bson:"aliases,omitempty"`
	Consist  string         `bson:"consist"`
	Tariff   string         `bson:"tariff,omitempty"`
	Zone     string         `bson:"timezone,omitempty"`
	First    string         `bson:"first_date,omitempty"`
	Last     string         `bson:"last_date,omitempty"`
	Weekdays string         `bson:"weekdays"`
	Added    []string       `bson:"added,omitempty"`
	Removed  []string       `bson:"removed,omitempty"`
	Calls    []callDocument `bson:"calls"`
	Fares    []fareDocument `bson:"fares,omitempty"`
	Mode     Mode           `bson:"mode,omitempty"`
}

type callDocument struct {
	Station  string   `bson:"station"`
	Arrive   string   `bson:"arrive"`
	Depart   string   `bson:"depart"`
	Km       *float64 `bson:"km,omitempty"`
	Number   string   `bson:"number,omitempty"`
	NoBoard  bool     `bson:"no_board,omitempty"`
	NoAlight bool     `bson:"no_alight,omitempty"`
	Route    string   `bson:"route,omitempty"`
	Groups   []string `bson:"groups,omitempty"`
}

type fareDocument struct {
	Class string `bson:"class"`
	Level string `bson:"level,omitempty"`
	// Prices has a row for each call but the first: the fares to it from each call before.
	Prices [][]money.Amount `bson:"prices"`
}

type stationDocument struct {
	Name     string      `bson:"station"`
	Code     string      `bson:"code,omitempty"`
	City     string      `bson:"city,omitempty"`
	Pinyin   string      `bson:"pinyin,omitempty"`
	Initials string      `bson:"initials,omitempty"`
	SaleTime string      `bson:"sale_time,omitempty"`
	Transfer int         `bson:"transfer_minutes,omitempty"`
	Zone     string      `bson:"timezone,omitempty"`
	Names    []OtherName `bson:"names,omitempty"`
	At       Coordinates `bson:"coordinates,omitempty"`
	Trains   []string    `bson:"trains,omitempty"` // for people; not loaded
}

type transferDocument struct {
	Rule       int          `bson:"rule"` // its place in the order, from 0
	From       string       `bson:"from"`
	FromTrains string       `bson:"from_trains,omitempty"`
	To         string       `bson:"to"`
	ToTrains   string       `bson:"to_trains,omitempty"`
	Kind       TransferKind `bson:"kind"`
	Seconds    *int         `bson:"seconds,omitempty"`
}

type consistDocument struct {
	Name  string          `bson:"consist"`
	Cars  []Car           `bson:"cars"`
	Seats []seatsDocument `bson:"seats,omitempty"` // for people; not loaded
}

type seatsDocument struct {
	Class string   `bson:"class"`
	Seats []string `bson:"seats"`
}

// contents is a dictionary as it is stored.
type contents struct {
	trains    []trainDocument
	stations  []stationDocument
	consists  []consistDocument
	tariffs   []*Tariff
	transfers []transferDocument
}

func contentsOf(d *Dictionary) contents {
	c := contents{tariffs: d.Tariffs}
	served := map[string][]string{}
	for _, t := range d.Trains {
		c.trains = append(c.trains, documentOf(t, d.Zone))
		for i := range t.Calls {
			if names := served[t.Calls[i].Station]; len(names) == 0 || names[len(names)-1] != t.Name {
				served[t.Calls[i].Station] = append(names, t.Name)
			}
		}
	}
	for _, s := range d.Stations {
		c.stations = append(c.stations, stationDocument{
			Name: s.Name, Code: s.Code, City: s.City, Pinyin: s.Pinyin, Initials: s.Initials, SaleTime: s.SaleClock(),
			Transfer: int(s.Transfer / time.Minute), Zone: ZoneName(s.Zone, nil), Names: s.Names, At: s.Coordinates,
			Trains: served[s.Name],
		})
	}
	for _, consist := range d.Consists {
		document := consistDocument{Name: consist.Name, Cars: consist.Cars}
		for _, class := range consist.Classes {
			all := bitset.New(uint(len(class.Places))).SetAll()
			document.Seats = append(document.Seats, seatsDocument{class.Name, class.Ranges(all)})
		}
		c.consists = append(c.consists, document)
	}
	for i, t := range d.Transfers {
		document := transferDocument{i, t.From.Station, t.From.Trains, t.To.Station, t.To.Trains, t.Kind, nil}
		if t.Least != UsualWait {
			document.Seconds = new(int(t.Least / time.Second))
		}
		c.transfers = append(c.transfers, document)
	}
	return c
}

func documentOf(t *Train, usual *time.Location) trainDocument {
	c := &t.Calendar
	document := trainDocument{
		Name: t.Name, Variant: t.Variant, Aliases: t.Aliases, Consist: t.Consist.Name, Zone: ZoneName(t.Zone, usual),
		First: c.First.OrBlank(), Last: c.Last.OrBlank(), Weekdays: c.Weekdays.String(),
		Added: each(c.Added, Date.String), Removed: each(c.Removed, Date.String),
		Calls: make([]callDocument, len(t.Calls)), Mode: t.Mode,
	}
	if t.Tariff != nil {
		document.Tariff = t.Tariff.Name
	}
	for i := range t.Calls {
		call := &t.Calls[i]
		document.Calls[i] = callDocument{
			Station: call.Station, Arrive: Offset(call.Arrive), Depart: Offset(call.Depart), Number: t.NewNumber(i),
			NoBoard: !call.Board && i < len(t.Calls)-1, NoAlight: !call.Alight && i > 0, Route: t.NewRoute(i), Groups: t.OwnGroups(i),
		}
		if call.Km != NoKm {
			document.Calls[i].Km = &call.Km
		}
	}
	for _, table := range t.Fares {
		fares := fareDocument{Class: table.Class, Level: table.Level}
		for b := 1; b < len(t.Calls); b++ {
			fares.Prices = append(fares.Prices, table.Prices[pair(0, b):pair(b, b)])
		}
		document.Fares = append(document.Fares, fares)
	}
	return document
}

func each[From, To any](from []From, convert func(From) To) []To {
	var to []To
	for _, item := range from {
		to = append(to, convert(item))
	}
	return to
}
