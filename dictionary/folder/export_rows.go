package folder

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"railpool/dictionary"
)

// writeRow takes cells in the order of the file's columns.
type writeRow func(cells ...string)

var exporters = map[string]func(*dictionary.Dictionary, writeRow){
	Trains: exportTrains, Stops: exportStops, consists: exportConsists, fares: exportFares,
	tariffs: exportTariffs, stations: exportStations, exceptions: exportExceptions, settings: exportSettings,
	names: exportNames, transfers: exportTransfers,
}

const secondsPerDay = 24 * 60 * 60

func exportSettings(d *dictionary.Dictionary, write writeRow) {
	zone := ""
	if d.OwnZone {
		zone = d.Zone.String()
	}
	write(d.Currency, d.FareStep.Format(d.Currency), zone, d.Agency, d.Language)
}

func exportTrains(d *dictionary.Dictionary, write writeRow) {
	for _, t := range d.Trains {
		consist, tariff := t.Equipment()
		c := &t.Calendar
		write(t.FullName(), t.Variant, consist, tariff, c.First.OrBlank(), c.Last.OrBlank(), c.Weekdays.String(),
			dictionary.ZoneName(t.Zone, d.Zone), string(t.Mode), t.Route(0))
	}
}

func exportExceptions(d *dictionary.Dictionary, write writeRow) {
	for _, t := range d.Trains {
		for _, date := range t.Calendar.Added {
			write(t.Name, t.Variant, date.String(), "yes")
		}
		for _, date := range t.Calendar.Removed {
			write(t.Name, t.Variant, date.String(), "no")
		}
	}
}

func exportStops(d *dictionary.Dictionary, write writeRow) {
	no := map[bool]string{true: "no"}
	for _, t := range d.Trains {
		last := len(t.Calls) - 1
		for i, call := range t.Calls {
			arrive, depart := dictionary.Clock(call.Arrive), dictionary.Clock(call.Depart)
			// Hours past 24 say outright what a reader would otherwise have to infer.
			if call.Depart/secondsPerDay > call.Arrive/secondsPerDay || i == 0 {
				depart = dictionary.Offset(call.Depart)
			}
			route := t.NewRoute(i)
			switch i {
			case 0:
				arrive, route = "", ""
			case last:
				depart = ""
			}
			write(t.Name, t.Variant, call.Station, arrive, depart, strconv.Itoa(int(call.Arrive/secondsPerDay)), call.Distance(),
				t.NewNumber(i), no[!call.Board && i < last], no[!call.Alight && i > 0], route, strings.Join(t.OwnGroups(i), " "))
		}
	}
}

func exportConsists(d *dictionary.Dictionary, write writeRow) {
	for _, consist := range d.Consists {
		for _, car := range consist.Cars {
			write(consist.Name, strconv.Itoa(car.Car), car.Class, strconv.Itoa(car.Places), car.Layout, car.Wheelchair, car.Companion)
		}
	}
}

func exportTariffs(d *dictionary.Dictionary, write writeRow) {
	for _, tariff := range d.Tariffs {
		for _, rate := range tariff.Rates {
			write(tariff.Name, rate.Class, rate.Level, rate.Base.Format(d.Currency), rate.PerKm.Format(d.Currency))
		}
	}
}

func exportFares(d *dictionary.Dictionary, write writeRow) {
	for _, t := range d.Trains {
		for _, table := range t.Fares {
			written := map[[2]string]bool{} // a ring train has some rides twice
			for a, from := range t.Calls {
				for b := a + 1; b < len(t.Calls); b++ {
					ride := [2]string{from.Station, t.Calls[b].Station}
					if price := table.Between(a, b); price > 0 && !written[ride] {
						written[ride] = true
						write(t.Name, t.Variant, ride[0], ride[1], table.Class, table.Level, price.Format(d.Currency))
					}
				}
			}
		}
	}
}

func exportStations(d *dictionary.Dictionary, write writeRow) {
	for _, s := range d.Stations {
		transfer := ""
		if s.Transfer > 0 {
			transfer = strconv.Itoa(int(s.Transfer / time.Minute))
		}
		pinyin := s.Pinyin
		if utf8.RuneCountInString(pinyin) > dictionary.MaxNameLength {
			pinyin = "" // it was derived from a long name, and would be refused if it were given
		}
		lat, lon := s.Coordinates.Degrees()
		write(s.Name, s.Code, s.City, pinyin, s.SaleClock(), transfer, dictionary.ZoneName(s.Zone, nil), lat, lon)
	}
}

func exportNames(d *dictionary.Dictionary, write writeRow) {
	for _, s := range d.Stations {
		for _, other := range s.Names {
			write(s.Name, other.Name, other.Language)
		}
	}
}

func exportTransfers(d *dictionary.Dictionary, write writeRow) {
	for _, t := range d.Transfers {
		var minutes, seconds string
		if t.Least != dictionary.UsualWait {
			minutes, seconds = strconv.Itoa(int(t.Least/time.Minute)), strconv.Itoa(int(t.Least%time.Minute/time.Second))
		}
		write(t.From.Station, t.To.Station, t.From.Trains, t.To.Trains, string(t.Kind), minutes, seconds)
	}
}
