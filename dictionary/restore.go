package dictionary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// restorer rebuilds a dictionary from its documents, one at a time. It applies
// none of Build's rules, so a stricter rule never locks out a version on sale.
type restorer struct {
	*Dictionary
	stations map[string]*Station
	consists map[string]*Consist
	tariffs  map[string]*Tariff
	err      error // the first thing found damaged
}

func (r *restorer) need(ok bool, format string, args ...any) bool {
	if !ok && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	return ok
}

func (r *restorer) zone(name string) *time.Location {
	if name == "" {
		return nil
	}
	zone, err := LoadZone(name)
	r.need(err == nil, "%w", err)
	return zone
}

func (r *restorer) date(text string) Date {
	if text == "" {
		return 0
	}
	date, err := ParseDate(text)
	r.need(err == nil, "%w", err)
	return date
}

func (r *restorer) offset(text string) int32 {
	seconds, ok := ParseOffset(text)
	if !ok {
		r.need(false, "%q is not a time", text)
	}
	return seconds
}

func (r *restorer) station(document *stationDocument) {
	s := &Station{
		Name: document.Name, Code: document.Code, City: document.City, Pinyin: document.Pinyin, Initials: document.Initials,
		SaleTime: NoSaleTime, Transfer: time.Duration(document.Transfer) * time.Minute, Zone: r.zone(document.Zone),
		Names: document.Names, Coordinates: document.At,
	}
	if document.SaleTime != "" {
		s.SaleTime = time.Duration(r.offset(document.SaleTime)) * time.Second
	}
	r.stations[s.Name], r.Stations = s, append(r.Stations, s)
}

func (r *restorer) consist(document *consistDocument) {
	consist, _, err := newConsist(document.Name, document.Cars)
	if r.need(err == nil, "consist %s: %w", document.Name, err) {
		r.consists[consist.Name], r.Consists = consist, append(r.Consists, consist)
	}
}

func (r *restorer) tariff(tariff *Tariff) {
	r.tariffs[tariff.Name], r.Tariffs = tariff, append(r.Tariffs, tariff)
}

// transfer needs Transfers to have its full length.
func (r *restorer) transfer(document *transferDocument) {
	t := Transfer{TransferEnd{document.From, document.FromTrains}, TransferEnd{document.To, document.ToTrains}, document.Kind, UsualWait}
	if document.Seconds != nil {
		t.Least = time.Duration(*document.Seconds) * time.Second
	}
	if r.need(document.Rule >= 0 && document.Rule < len(r.Transfers), "it has no transfer %d", document.Rule) {
		r.Transfers[document.Rule] = t
	}
}

// train needs every station, consist and tariff to have been restored.
func (r *restorer) train(document *trainDocument) {
	t := &Train{
		Name: document.Name, Variant: document.Variant, Aliases: document.Aliases, Zone: cmp.Or(r.zone(document.Zone), r.Zone),
		Consist: r.consists[document.Consist], Tariff: r.tariffs[document.Tariff], Calls: make([]Call, len(document.Calls)),
		Mode: document.Mode,
		Calendar: Calendar{
			First: r.date(document.First), Last: r.date(document.Last),
			Added: each(document.Added, r.date), Removed: each(document.Removed, r.date),
		},
	}
	for day := range time.Weekday(7) {
		if one := Weekdays(1 << day); document.Weekdays == Daily.String() || strings.Contains(document.Weekdays, one.String()) {
			t.Calendar.Weekdays |= one
		}
	}
	r.need(t.Consist != nil && (t.Tariff != nil || document.Tariff == "") && len(t.Calls) >= 2,
		"train %s lacks its consist, tariff or calls", t.Name)
	number := t.Name
	for i, call := range document.Calls {
		station := r.stations[call.Station]
		if station == nil {
			r.need(false, "train %s calls at the unknown station %s", t.Name, call.Station)
			return
		}
		number = cmp.Or(call.Number, number)
		t.Calls[i] = Call{
			Station: station.Name, Number: number, Arrive: r.offset(call.Arrive), Depart: r.offset(call.Depart), Km: NoKm,
			Board: !call.NoBoard && i < len(t.Calls)-1, Alight: !call.NoAlight && i > 0, Zone: cmp.Or(station.Zone, t.Zone),
		}
		t.detail(i, call.Route, call.Groups)
		if call.Km != nil {
			t.Calls[i].Km = *call.Km
		}
	}
	assignKeys(t.Calls)
	for _, fares := range document.Fares {
		table := FareTable{fares.Class, fares.Level, slices.Concat(fares.Prices...)}
		r.need(len(table.Prices) == pair(0, len(t.Calls)), "the fares of train %s do not match its calls", t.Name)
		t.Fares = append(t.Fares, table)
	}
	r.Trains = append(r.Trains, t)
}
