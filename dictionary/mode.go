package dictionary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Mode is a kind of vehicle. A train that names none is sold as a train, and shows no mode.
type Mode string

// The modes.
const (
	Rail       Mode = "rail"
	Metro      Mode = "metro"
	Tram       Mode = "tram"
	Monorail   Mode = "monorail"
	Funicular  Mode = "funicular"
	Bus        Mode = "bus"
	Trolleybus Mode = "trolleybus"
	Ferry      Mode = "ferry"
	CableCar   Mode = "cable_car"
	Air        Mode = "air"
	Taxi       Mode = "taxi"
	OtherMode  Mode = "other"
)

// Modes lists every mode.
var Modes = []Mode{Rail, Metro, Tram, Monorail, Funicular, Bus, Trolleybus, Ferry, CableCar, Air, Taxi, OtherMode}

var modeSynonyms = map[string]Mode{
	"train": Rail, "railway": Rail, "火车": Rail, "铁路": Rail, "列车": Rail, "高铁": Rail, "动车": Rail,
	"subway": Metro, "underground": Metro, "地铁": Metro, "light_rail": Tram, "streetcar": Tram, "有轨电车": Tram,
	"coach": Bus, "大巴": Bus, "巴士": Bus, "汽车": Bus, "公交": Bus, "boat": Ferry, "ship": Ferry, "轮渡": Ferry, "轮船": Ferry,
	"gondola": CableCar, "缆车": CableCar, "索道": CableCar,
}

// ParseMode reads a mode, or a usual word for one. Its error completes a sentence that begins with the text.
func ParseMode(text string) (Mode, error) {
	word := strings.Join(strings.Fields(strings.ToLower(text)), "_")
	if mode := cmp.Or(modeSynonyms[word], Mode(word)); slices.Contains(Modes, mode) {
		return mode, nil
	}
	return "", fmt.Errorf("is not one of the modes %s", strings.Join(each(Modes, func(m Mode) string { return string(m) }), ", "))
}

// Wants reports whether the import takes a mode.
func (d *Draft) Wants(mode Mode) bool {
	return len(d.Only) == 0 || slices.Contains(d.Only, cmp.Or(mode, Rail))
}

// LeaveOut counts a service whose mode the import does not take.
func (d *Draft) LeaveOut(mode Mode) {
	if d.leftOut == nil {
		d.leftOut = map[Mode]int{}
	}
	d.leftOut[cmp.Or(mode, Rail)]++
}

// NoTrains says why a draft has no trains.
func (d *Draft) NoTrains() string {
	if len(d.leftOut) > 0 {
		return "no service has a mode that was chosen; there are " + describeModes(d.leftOut)
	}
	return "there are no trains"
}

// keepModes drops the trains that the import does not take, and the stations at which only those call.
func (b *builder) keepModes() {
	d := b.dictionary
	wanted := map[string]bool{}
	d.Trains = slices.DeleteFunc(d.Trains, func(t *Train) bool {
		wants := b.Wants(t.Mode)
		for i := 0; len(b.Only) > 0 && i < len(t.Calls); i++ {
			wanted[t.Calls[i].Station] = wanted[t.Calls[i].Station] || wants
		}
		if !wants {
			b.LeaveOut(t.Mode)
		}
		return !wants
	})
	d.Stations = slices.DeleteFunc(d.Stations, func(s *Station) bool {
		wants, served := wanted[s.Name]
		return served && !wants
	})
	if len(d.Trains) == 0 && len(b.Trains) > 0 {
		b.Problems.Add(Position{File: b.Trains[0].At.File}, "%s", b.NoTrains())
	}
}

func (b *builder) noteModes(counts map[Mode]int) {
	if len(b.leftOut) > 0 {
		b.Note("services of other modes are left out: %s", describeModes(b.leftOut))
	} else if len(b.Only) == 0 && len(counts) > min(1, counts[Rail]) {
		b.Note("services of every mode are sold: %s", describeModes(counts))
	}
}

// countModes returns nil if no train names its mode.
func (d *Dictionary) countModes() map[Mode]int {
	if !slices.ContainsFunc(d.Trains, func(t *Train) bool { return t.Mode != "" }) {
		return nil
	}
	counts := map[Mode]int{}
	for _, t := range d.Trains {
		counts[cmp.Or(t.Mode, Rail)]++
	}
	return counts
}

func describeModes(counts map[Mode]int) string {
	describe := func(mode Mode) string { return fmt.Sprintf("%d by %s", counts[mode], mode) }
	return strings.Join(each(slices.Sorted(maps.Keys(counts)), describe), ", ")
}
