package gtfs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

func (f *feed) noteOnce(note string) {
	if f.noted[note] == nil {
		f.noted[note] = map[string]bool{}
	}
}

// tally adds a case to a note. A large feed has thousands, which must not crowd out the other notes.
func (f *feed) tally(note, example string) {
	f.noteOnce(note)
	f.noted[note][fmt.Sprintf("%.100q", example)] = true
}

// continuous are the columns of routes.txt and stop_times.txt that let passengers board or alight between stops.
const continuous = "continuous_pickup continuous_drop_off"

func (f *feed) noteContinuous(row *table.Row) {
	for column := range strings.FieldsSeq(continuous) {
		if kind := row.Raw(column); kind != "" && kind != "1" {
			f.noteOnce("boarding and alighting between stops (continuous_pickup, continuous_drop_off) are not sold")
		}
	}
}

// unread are the files that bear on a price or a journey and are not read, each with what follows from that.
var unread = map[string]string{
	"fare_transfer_rules.txt": "each ride of a journey with a change costs its own fare",
	"fare_leg_join_rules.txt": "each ride of a journey with a change costs its own fare",
	"pathways.txt":            "the time to change trains comes from transfers.txt and the settings",
	"booking_rules.txt":       "rides are on sale at the railway's own times",
}

// known are the other files of the specification: those that are read, and those that change nothing that is sold.
const known = "agency stops routes trips stop_times calendar calendar_dates frequencies transfers translations feed_info " +
	"fare_attributes fare_rules fare_leg_rules fare_products fare_media rider_categories timeframes " +
	"areas stop_areas networks route_networks shapes levels attributions location_groups location_group_stops"

// addNotes names all that the feed has and the dictionary lacks.
func (f *feed) addNotes() {
	for _, name := range f.files.Names() {
		if consequence, ok := unread[name]; ok {
			f.noteOnce(name + " is not read: " + consequence)
		} else if !slices.Contains(strings.Fields(known), strings.TrimSuffix(name, ".txt")) {
			f.tally("files that are no part of GTFS are ignored", name)
		}
	}
	f.noteValidity()
	for _, note := range slices.Sorted(maps.Keys(f.noted)) {
		if cases := f.noted[note]; len(cases) > 0 {
			note += ": " + dictionary.Examples(slices.Sorted(maps.Keys(cases)))
		}
		f.draft.Note("%s", note)
	}
}

// noteValidity notes trains after the last date that the publisher vouches for.
func (f *feed) noteValidity() {
	for row := range f.rows("feed_info.txt", "", "feed_end_date") {
		end, err := row.ParseDate(row.Value("feed_end_date"))
		if err == nil && slices.ContainsFunc(f.draft.Trains, func(t *dictionary.TrainDraft) bool { return t.Calendar.RunsAfter(end) }) {
			f.noteOnce(fmt.Sprintf("feed_info.txt vouches for dates up to %s; trains on later dates are sold too", end))
		}
	}
}
